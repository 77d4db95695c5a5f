"""What is solved and what is next, read from the verdicts in the saved lessons."""

from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from nimlib.study import originals
from nimlib.study.cells import source
from nimlib.study.folder import NEW_EDITION, notebooks, was_used
from nimlib.study.lesson import Lesson, read
from nimlib.study.work import SOLVED, statuses
from nimlib.views.figure import Figure, listing, panel, paragraph, stack, text
from nimlib.webassembly import IN_BROWSER

MARK = 'class="nim-progress"'
_CELL = 'style="text-align:left;padding:3px 12px 3px 0"'
_UNBROKEN = '<span style="white-space:nowrap">{}</span>'


@dataclass(frozen=True)
class Task:
    number: str
    title: str
    cell: str
    """The id of the cell that states it."""
    solved: bool
    tried: bool


@dataclass(frozen=True)
class Row:
    title: str
    tasks: list[Task]
    file: Path | None
    """The copy that the learner uses."""
    newer: Path | None
    """A new edition that waits beside it."""


def progress(folder: str | PathLike[str] = ".") -> Figure:
    """The course map for the lessons in `folder`: the exercises solved, and the next to do."""
    folder = Path(folder).expanduser()
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}")
    saved = {path: read(path) for path in notebooks(folder)}
    verdicts = {found for lesson in saved.values() if lesson for found in statuses(lesson)}
    lessons = {name: lesson for name, lesson in originals.lessons().items() if name[0].isdigit()}
    # The folder is listed only once: in a browser, each look at a file is a request.
    copies = {n: {p: saved[p] for p in saved if p.name.startswith(Path(n).stem)} for n in lessons}
    rows = [
        _row(lesson, copies[name], verdicts)
        for name, published in lessons.items()
        if (lesson := published or read(originals.lessons_folder() / name))
    ]
    notes = [f"{p.name} cannot be read as a notebook." for p, ok in saved.items() if not ok]
    if missing := [name[:2] for name in lessons if not copies[name]]:
        notes.append(f"Lessons not found here under their own names: {listing(missing)}.")
    if any(not saved.get(folder / name) for name in lessons) and notes:
        how = "use nim-course restore with its number"
        how = "open it and press Fresh copy" if IN_BROWSER else how
        notes.append(f"For a fresh copy of a lesson, {how}.")
    shown = stack(_summary(rows), _table(rows), *map(paragraph, notes))
    return Figure(f"<div {MARK}>{shown.html}</div>", shown.text)


def _row(lesson: Lesson, files: dict[Path, Lesson | None], verdicts: set[tuple[str, str]]) -> Row:
    tasks = []
    for name, number, title, cell in lesson.exercises():
        found = {status for checked, status in verdicts if checked == name}
        tasks.append(Task(number, title, cell, not found.isdisjoint(SOLVED), bool(found)))
    used = [path for path, copy in files.items() if was_used(path, copy)]
    file = used[0] if used else min(files, key=lambda path: len(path.name), default=None)
    newer = next((path for path in files if NEW_EDITION in path.name and path not in used), None)
    current = file and (copy := files[file]) and copy.edition == lesson.edition
    title = "".join(map(source, lesson.cells[:1])).partition("\n")[0].lstrip("# ")
    return Row(title, tasks, file, None if current else newer)


def _next(rows: list[Row]) -> tuple[Row, Task] | None:
    """Onward from the lesson last worked in, and then round to whatever was skipped."""
    worked = {  # the map is in the first lesson, so a visit to that one says nothing
        index: row.file.stat().st_mtime
        for index, row in enumerate(rows)
        if index and row.file and any(task.tried for task in row.tasks)
    }
    start = max(worked, key=lambda index: (worked[index], index), default=0)
    onward = rows[start:] + rows[:start]
    return next(((row, task) for row in onward for task in row.tasks if not task.solved), None)


def _summary(rows: list[Row]) -> Figure:
    solved = [task.solved for row in rows for task in row.tasks]
    lead = f"Solved: {sum(solved)} of {len(solved)}."
    if (found := _next(rows)) is None:
        return panel("good", paragraph("That is every exercise in the course.", lead))
    row, task = found
    name = f"Exercise {task.number}{task.title}"
    html = f"<b>{lead}</b> Next: {_link(name, row.file, task.cell)}, in lesson {text(row.title)}."
    words = f"{lead} Next: {name}, in lesson {row.title}."
    return panel("plain", Figure(f'<div style="margin:6px 0">{html}</div>', words))


def _table(rows: list[Row]) -> Figure:
    html, lines, width = "", [], max(len(row.title) for row in rows)
    for row in rows:
        score = f"{sum(task.solved for task in row.tasks)} of {len(row.tasks)}"
        labels = [f"{'✓' if t.solved else '✗' if t.tried else '○'} {t.number}" for t in row.tasks]
        links = (_link(label, row.file, task.cell) for label, task in zip(labels, row.tasks))
        newer = _link("new edition", row.newer) if row.newer else ""
        wrapping = "&ensp; ".join(map(_UNBROKEN.format, links))
        cells = [_link(row.title, row.file), _UNBROKEN.format(score), wrapping, newer]
        html += f"<tr>{''.join(f'<td {_CELL}>{cell}</td>' for cell in cells)}</tr>"
        lines.append(f"{row.title:{width}}  {score}  {'  '.join(labels)}")
        if row.newer:
            lines.append(f"     its new edition is {row.newer.name}")
    table = f'<table style="margin:0;font-size:14px;table-layout:auto">{html}</table>'
    key = paragraph("✓ solved, ✗ not right yet, ○ still to do; as the lessons were last saved.")
    return stack(key, Figure(table, "\n".join(lines)))


def _link(words: str, file: Path | None, cell: str = "") -> str:
    if file is None:
        return text(words)
    address = quote(file.name) + (f"#cell-id={cell}" if cell else "")
    return f'<a href="{escape(address)}">{text(words)}</a>'

"""Drawing the course map: a row for each lesson, with a mark for each of its exercises."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote

from nimlib.course.manifest import Entry
from nimlib.study.cells import source
from nimlib.study.lesson import Lesson
from nimlib.views.figure import Figure, panel, paragraph, stack, text

_MARK = 'class="nim-progress"'
_CELL = '<td style="text-align:left;padding:3px 12px 3px 0">{}</td>'
_UNBROKEN = '<span style="white-space:nowrap">{}</span>'
_KEY = "✓ solved, ✗ not right yet, ○ still to do; as the lessons were last saved."


@dataclass(frozen=True)
class Task:
    """An exercise, and how far the learner has got with it."""

    number: str
    title: str
    cell: str
    """The id of the cell that states it."""
    solved: bool = False
    tried: bool = False

    @property
    def label(self) -> str:
        if self.solved:
            return f"✓ {self.number}"
        return f"✗ {self.number}" if self.tried else f"○ {self.number}"


@dataclass(frozen=True)
class Row:
    """A lesson on the map."""

    entry: Entry
    tasks: list[Task]
    file: str | None
    """The name of the copy that the learner uses, if they have one."""


def untouched_row(entry: Entry, lesson: Lesson) -> Row:
    """The row of a lesson in which nobody has worked yet."""
    tasks = [Task(found.number, found.title, found.cell) for found in lesson.exercises()]
    return Row(entry, tasks, entry.file)


def draw_map(rows: list[Row], current: int = 0, notes: Sequence[str] = ()) -> Figure:
    """The map. It suggests the first unsolved exercise, looking from `rows[current]` onward."""
    headline = _headline(rows[current:] + rows[:current])
    shown = stack(headline, paragraph(_KEY), _table(rows), *map(paragraph, notes))
    return Figure(f"<div {_MARK}>{shown.html}</div>", shown.text)


def stored_maps(cell: Any) -> list[Any]:
    """The outputs of a notebook's cell that hold a map which `progress()` drew."""
    if "progress()" not in source(cell):
        return []
    outputs = cell.get("outputs", [])
    return [out for out in outputs if _MARK in "".join(out.get("data", {}).get("text/html", ""))]


def as_output(course_map: Figure) -> dict[str, str]:
    """The data of such an output."""
    return {"text/plain": repr(course_map), "text/html": course_map._repr_html_()}


def _headline(rows: list[Row]) -> Figure:
    total = sum(len(row.tasks) for row in rows)
    unsolved = [(row, task) for row in rows for task in row.tasks if not task.solved]
    score = f"Solved: {total - len(unsolved)} of {total}."
    if not unsolved:
        return panel("good", paragraph("That is every exercise in the course.", score))
    row, task = unsolved[0]
    name, lesson = f"Exercise {task.number}{task.title}", row.entry.label()
    html = f"<b>{score}</b> Next: {_link(name, row.file, task.cell)}, in lesson {text(lesson)}."
    words = f"{score} Next: {name}, in lesson {lesson}."
    return panel("plain", Figure(f'<div style="margin:6px 0">{html}</div>', words))


def _table(rows: list[Row]) -> Figure:
    width = max((len(row.entry.label()) for row in rows), default=0)
    html, lines = "", []
    for row in rows:
        title = row.entry.label()
        score = f"{sum(task.solved for task in row.tasks)} of {len(row.tasks)}"
        links = [_UNBROKEN.format(_link(task.label, row.file, task.cell)) for task in row.tasks]
        cells = [_link(title, row.file), _UNBROKEN.format(score), "&ensp; ".join(links)]
        html += f"<tr>{''.join(map(_CELL.format, cells))}</tr>"
        lines.append("  ".join([title.ljust(width), score, *(task.label for task in row.tasks)]))
    table = f'<table style="margin:0;font-size:14px;table-layout:auto">{html}</table>'
    return Figure(table, "\n".join(lines))


def _link(words: str, file: str | None, cell: str = "") -> str:
    if file is None:
        return text(words)
    address = quote(file) + (f"#cell-id={cell}" if cell else "")
    return f'<a href="{escape(address)}">{text(words)}</a>'

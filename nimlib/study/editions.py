"""Moving the work in a folder into the course's new edition, for the launcher and the site alike.

An answer can move from one lesson to another, so several files have to change together. We first
save all that is to be done in one file, and delete it last. If that file is there when we start,
an update was interrupted, and we finish it.
"""

import json
import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from nimlib.study import files
from nimlib.study.earlier_formats import copies
from nimlib.study.lesson import Lesson, read
from nimlib.study.merging import Source, merge
from nimlib.study.work import read_work
from nimlib.views.figure import listing

EARLIER = "earlier-editions"
"""The folder in which a lesson is kept as the learner left it."""
UNFINISHED = f"{EARLIER}/unfinished-update.json"
_SITE_COPY = re.compile(r"-(other-tab|restored)(-[0-9]+)?\.ipynb$")


class Disk:
    """Every change to the folder goes through here, so that the site can repeat it."""

    def write(self, path: Path, data: bytes, saved_at: float | None = None) -> None:
        files.write(path, data, saved_at)

    def remove(self, path: Path) -> None:
        path.unlink()


class _Change(NamedTuple):
    name: str
    work: str | None
    """A summary of the work that the file held when we planned this, if it held any."""
    notebook: str | None
    """What it is to hold instead. None if it is to be removed."""
    saved_at: float
    """The time to give the new file, so that we still know which lesson was worked on last."""


def move_work(folder: Path, lessons: Mapping[str, Lesson], disk: Disk | None = None) -> list[str]:
    """Bring each lesson that has work in it up to date. Returns what to tell the learner."""
    disk = disk or Disk()
    done = _finish(folder, disk)
    if changes := _plan(folder, lessons):
        disk.write(folder / UNFINISHED, json.dumps(changes).encode())
        done += _finish(folder, disk)
    return _report(done)


def _plan(folder: Path, lessons: Mapping[str, Lesson]) -> list[_Change]:
    found = {path.name: read(path) for path in sorted(folder.glob("*.ipynb"))}
    # A damaged file is left as it is, so nothing can be moved into it.
    lessons = {name: lesson for name, lesson in lessons.items() if found.get(name, lesson)}
    saved = {name: file for name, file in found.items() if file and _home(name) in lessons}
    times = {name: (folder / name).stat().st_mtime for name in saved}

    def is_outdated(name: str) -> bool:
        return name in saved and saved[name].edited and saved[name].edition != lessons[name].edition

    def merged(names: list[str]) -> dict[str, Lesson]:
        return merge([Source(_home(name), saved[name]) for name in names], lessons)

    # The site's own copies are for the learner to compare, until a new edition would strand them.
    saved = {n: saved[n] for n in saved if not _SITE_COPY.search(n) or is_outdated(_home(n))}
    worked_in = sorted((name for name in saved if saved[name].edited), key=lambda n: -times[n])
    extra_copies = [name for name in saved if name not in lessons]
    outdated = [name for name in worked_in if name in extra_copies or is_outdated(name)]
    new = merged(outdated) if outdated else {}
    # A lesson that is up to date may be given some work, and it mustn't lose its own.
    while (sources := [n for n in worked_in if n in outdated or n in new]) != outdated:
        outdated, new = sources, merged(sources)

    def work_in(name: str) -> str | None:
        return _summary(saved[name]) if name in worked_in else None

    def last_used(lesson: str) -> float:
        own = [name for name in saved if _home(name) == lesson]
        used = [times[name] for name in own if saved[name].edited or saved[name].saved]
        return max(used, default=times[outdated[-1]] - 1)

    changes = [_Change(n, work_in(n), new[n].data.decode(), last_used(n)) for n in new]
    changes.sort(key=lambda change: change.saved_at)  # a browser's storage sets its own times
    return changes + [_Change(name, work_in(name), None, times[name]) for name in extra_copies]


def _home(file_name: str) -> str:
    """The usual name of the lesson that a file holds."""
    return copies.lesson_name(_SITE_COPY.sub(".ipynb", file_name))


def _finish(folder: Path, disk: Disk) -> list[_Change]:
    """Make whichever of the planned changes haven't been made yet."""
    plan = folder / UNFINISHED
    if not plan.exists():
        return []
    changes = _read_plan(plan)
    for change in changes:
        path = folder / change.name
        there = read(path)
        new = None if change.notebook is None else Lesson(change.notebook.encode())
        if there and new and (there.edition, _summary(there)) == (new.edition, _summary(new)):
            continue
        if there and there.edited and _summary(there) == change.work:
            _keep(path, there, disk)
        elif os.path.lexists(path) and (there is None or there.edited):
            # They have worked in it since the interruption. The next plan will merge the two.
            if new:
                disk.write(files.unused_name(path, copies.LABEL), new.data, change.saved_at)
            continue
        if new:
            disk.write(path, new.data, change.saved_at)
        elif there:
            disk.remove(path)
    disk.remove(plan)
    return changes


def _read_plan(path: Path) -> list[_Change]:
    try:
        changes = [_Change(*entry) for entry in json.loads(path.read_bytes())]
        for change in changes:
            if Path(change.name).name != change.name or not change.name.endswith(".ipynb"):
                raise ValueError(change.name)
    except (ValueError, TypeError):
        raise ValueError(
            f"{path} is damaged, so an interrupted update can't be finished. Delete it and try "
            f"again. Any answers that are missing after that are in {EARLIER}."
        ) from None
    return changes


def _keep(path: Path, lesson: Lesson, disk: Disk) -> None:
    """Copy a lesson to the folder of earlier editions, unless it's there already."""
    for number in count(1):
        kept = path.parent / EARLIER / (path.name if number == 1 else f"{path.stem}-{number}.ipynb")
        if not os.path.lexists(kept):
            disk.write(kept, lesson.data, path.stat().st_mtime)
            return
        if (there := read(kept)) and there.data == lesson.data:
            return


def _summary(lesson: Lesson) -> str:
    """It changes with the learner's work, but not with the way that the file is written."""
    marks = [(saved.verdicts, saved.choices) for saved in read_work(lesson)]
    return json.dumps([lesson.digest, [pair for pair in marks if any(pair)]])


def _report(changes: list[_Change]) -> list[str]:
    moved_from = {_home(change.name) for change in changes if change.work}
    moved_to = {change.name for change in changes if change.notebook} - moved_from
    if not moved_from:
        return []
    lines = [f"Your work has moved into the new edition of {_titles(moved_from)}."]
    if moved_to:
        lines.append(f"Some of it followed its exercise or its section to {_titles(moved_to)}.")
    return [*lines, f"Your old files are kept, as you left them, in the folder {EARLIER}."]


def _titles(names: set[str]) -> str:
    return listing((Path(name).stem for name in sorted(names)), most=5)

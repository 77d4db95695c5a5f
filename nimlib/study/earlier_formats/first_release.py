"""Version 0.1 had learners work in notebooks/ itself, and saved its cells a little differently."""

import os
import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from nimlib.study import originals
from nimlib.study.cells import CARRY_ON, checks
from nimlib.study.files import delivered, note_delivered, unused_name, write
from nimlib.study.lesson import Lesson, parse, read
from nimlib.study.originals import git_names, git_output
from nimlib.views.still import WIDGET_VIEW, is_still


class _File(NamedTuple):
    name: str
    data: bytes
    saved_at: float | None = None


def mend(cell: Any) -> None:
    """Otherwise its widgets would open as "model not found", and an exercise could stop Run All."""
    for output in cell.get("outputs", []):
        if is_still(output):
            output["data"].pop(WIDGET_VIEW, None)
    if checks(cell) and CARRY_ON not in (tags := cell["metadata"].get("tags", [])):
        cell["metadata"]["tags"] = [*tags, CARRY_ON]


def bring_work(folder: Path, lessons: dict[str, Lesson | None]) -> Iterator[str]:
    """Copy any work from notebooks/ to the learner's folder, once. Says what it has done."""
    brought = False
    for name, data, saved_at in _work_left(lessons):
        path, work = folder / name, parse(data)
        is_worth_copying = work and (work.edited or (work.saved and not path.exists()))
        if name in lessons and not is_worth_copying:
            continue
        entry = f"{name} {work.digest if work else sha256(data).hexdigest()[:12]}"
        if not data or entry in delivered(folder):
            continue
        if not (path.is_file() and path.read_bytes() == data):
            there = read(path)
            may_replace = name in lessons and there and not there.edited
            if os.path.lexists(path) and not may_replace:
                path = unused_name(path, "from-notebooks")
            write(path, data, saved_at)
            brought = True
            yield f"Brought your work from notebooks/{name} to {path.relative_to(folder.parent)}"
        note_delivered(folder, entry)
    if brought and git_names("diff", "--name-only", "--relative", "HEAD"):
        yield "notebooks/ was not changed. To clear it for git pull: git checkout HEAD notebooks"


def _work_left(published: dict[str, Lesson | None]) -> Iterator[_File]:
    """Whatever notebooks/ holds besides the published lessons."""
    folder = originals.lessons_folder()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__)", name):
            data, own = path.read_bytes(), published.get(name)
            if name in published and not parse(data):  # both sides of a merge that has conflicts
                yield from (_File(name, git_output("show", f":{side}:./{name}")) for side in (2, 3))
            elif own is None or data != own.data:
                yield _File(name, data, path.stat().st_mtime)
    # To get a new edition past their work, git tells them to stash it.
    for name in git_names("diff", "--name-only", "--relative", "stash^", "stash"):
        yield _File(name, git_output("show", f"stash:./{name}"))

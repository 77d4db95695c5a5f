"""The row for the wait at the launcher, with and without a new edition to move work into."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from nimlib.study import originals
from nimlib.study.cells import checks, source
from nimlib.study.lesson import Lesson, as_file
from tools.benchmark.measure import REPEATS, Result, Timing, expect, python, row, within


def _fill_with_old_work(folder: Path) -> None:
    """Every lesson in an earlier edition, with something typed in each exercise."""
    for name, lesson in originals.lessons().items():
        assert lesson is not None
        notebook = json.loads(lesson.data)
        notebook["cells"][0]["source"] = "# An earlier title"
        notebook = json.loads(Lesson(as_file(notebook)).published().data)
        for cell in filter(checks, notebook["cells"]):
            cell["source"] = f"# My answer\n{source(cell)}"
        (folder / name).write_bytes(as_file(notebook))


@row("new-edition")
def new_edition() -> Iterator[Result]:
    moving: list[float] = []
    next_time: list[float] = []
    for _ in range(REPEATS):
        with TemporaryDirectory() as folder:
            _fill_with_old_work(Path(folder))
            for times, has_moved in (moving, True), (next_time, False):
                timing = python("-m", "nimlib", "copy", folder, repeats=1)
                expect("Your work has moved" in timing.answer, has_moved)
                times.append(timing.seconds)
    yield within("`copy`, moving an answer to every exercise", Timing(median(moving), None), 2)
    yield within("The same folder, once it is up to date", Timing(median(next_time), None), 1)

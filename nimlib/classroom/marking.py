"""Who has solved what, in a folder of handed-in notebooks."""

import asyncio
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nimlib.classroom.lesson import Lesson, read
from nimlib.classroom.rerunning import ERROR, NOT_RUN, rerun
from nimlib.classroom.spreadsheets import require_writable, save
from nimlib.views.figure import count, listing

_RISING = [NOT_RUN, "unattempted", ERROR, "wrong", "self-checked", "correct"]
_CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|__pycache__/)")
_LARGEST_HELPER = 10**6  # bytes; each notebook gets its own copy
_MOST_REMARKS = 3


class Marks(NamedTuple):
    file: str
    statuses: dict[str, str]
    """For each exercise the best of its checks, as on the course map."""
    remarks: str
    numbers: dict[str, str]
    """Such as "3.3", for the exercises that have a heading."""

    @property
    def correct(self) -> int:
        return list(self.statuses.values()).count("correct")

    def noting(self, remark: str) -> "Marks":
        return self._replace(remarks=f"{self.remarks} {remark}".strip())


def report(folder: Path, out: Path, seconds: float, jobs: int | None) -> None:
    """Mark the folder and save the table, saying how it goes."""
    notebooks, others = _handed_in(folder)
    require_writable(out)
    print(f"Marking {count(len(notebooks), 'notebook')}.", flush=True)
    done = iter(range(1, len(notebooks) + 1))

    def show(marks: Marks) -> None:
        score = f" {marks.correct} of {len(marks.statuses)} correct." * bool(marks.statuses)
        line = f"[{next(done)}/{len(notebooks)}] {marks.file}:{score} {marks.remarks}"
        print(line.rstrip(), flush=True)

    marked = mark(folder, seconds, jobs or _usual_jobs(), show)
    kept = save(out, table(marked))
    if unread := [_name(p, folder) for p in others if p != out and not _sets_exercises(p)]:
        print(f"Not marked, since they are not notebooks: {listing(unread, 60)}")
        print("If one is a student's work, unpack it or end its name with .ipynb, and mark again.")
    print(*hardest(marked), f"The table is {out}", sep="\n")
    if kept:
        print(f"The earlier one is kept as {kept.name}")


def _handed_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The notebooks, and the other files. A course's site may give each student a folder."""
    if not folder.is_dir():
        advice = " Unpack it first." * (folder.suffix.lower() == ".zip")
        raise ValueError(f"{folder} is not a folder.{advice}")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if not (_CLUTTER.search(_name(path, folder)) or path.is_dir())
    ]
    notebooks = [path for path in files if path.suffix.lower() == ".ipynb"]
    if not notebooks:
        raise ValueError(f"There are no notebooks in {folder}")
    return notebooks, [path for path in files if path.suffix.lower() != ".ipynb"]


def _sets_exercises(path: Path) -> bool:
    with suppress(OSError):
        return path.suffix == ".py" and b"define_exercise" in path.read_bytes()
    return False


def _name(path: Path, folder: Path) -> str:
    return _printable(path.relative_to(folder).as_posix())


def _printable(words: str) -> str:
    """Without what a terminal would obey, or UTF-8 refuse."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", words)


def _usual_jobs() -> int:
    """An answer is timed, so each kernel should have a core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(4, cores or 1)


def mark(
    folder: Path, seconds: float, jobs: int, show: Callable[[Marks], None] = lambda _: None
) -> list[Marks]:
    """`show` is given each notebook's marks as they are made."""
    notebooks, others = _handed_in(folder)
    helpers = [p for p in others if p.is_file() and p.stat().st_size <= _LARGEST_HELPER]

    async def one(path: Path, turn: asyncio.Semaphore) -> Marks:
        # The teacher's files come last, and so replace a student's of the same name.
        places = path.parent, folder
        beside = {p.name: p for place in places for p in helpers if p.parent == place}.values()
        async with turn:
            marks = await _marked(_name(path, folder), read(path), list(beside), seconds)
        for own in (p for p in beside if p.parent != folder and _sets_exercises(p)):
            marks = marks.noting(f"It was marked by the student's own {_printable(own.name)}.")
        show(marks)
        return marks

    async def every() -> list[Marks]:
        turn = asyncio.Semaphore(jobs)
        return await asyncio.gather(*(one(path, turn) for path in notebooks))

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # as ZeroMQ needs
        marked = runner.run(every())
    usual = _set_for_most(marked)
    for index, marks in enumerate(marked):
        if marks.statuses and (lacks := [name for name in usual if name not in marks.statuses]):
            marked[index] = marks.noting(f"Unlike most, it has no check of {listing(lacks, 3)}.")
    return marked


async def _marked(name: str, lesson: Lesson | None, beside: list[Path], seconds: float) -> Marks:
    if lesson is None:
        return Marks(name, {}, "It cannot be read as a notebook.", {})
    run = await rerun(lesson, beside, seconds)
    statuses: dict[str, str] = {}
    for exercise, status in run.verdicts:
        if status in _RISING:
            best = statuses.get(exercise := _printable(str(exercise)), NOT_RUN)
            statuses[exercise] = max(status, best, key=_RISING.index)
    remarks = run.remarks
    if more := len(remarks[_MOST_REMARKS:-1]):  # the last may say why the run ended
        remarks[_MOST_REMARKS:-1] = [f"Trouble in {count(more, 'more cell')}."]
    remarks += ["It checks no exercise."] * (not statuses)
    numbers = {e.name: _printable(e.number) for e in lesson.exercises() if e.number != "?"}
    return Marks(name, statuses, _printable(" ".join(remarks)), numbers)


def _set_for_most(marked: Sequence[Marks]) -> list[str]:
    had = Counter(name for marks in marked for name in marks.statuses)
    return [name for name in had if 2 * had[name] > sum(bool(marks.statuses) for marks in marked)]


def _exercises(marked: Sequence[Marks]) -> dict[str, str]:
    """Each one's name and any number, in the order of the course; the class's own first."""
    numbers = {name: number for marks in marked for name, number in marks.numbers.items()}
    found = {name: numbers.get(name, "") for marks in marked for name in marks.statuses}
    usual = _set_for_most(marked)

    def place(name: str) -> tuple[bool, bool, list[int]]:
        digits = re.findall("[0-9]{1,9}", found[name])
        return name not in usual, not digits, list(map(int, digits))

    return {name: found[name] for name in sorted(found, key=place)}


def table(marked: Sequence[Marks]) -> list[list[str | int]]:
    names = list(_exercises(marked))
    rows: list[list[str | int]] = [["File", *names, "Correct answers", "Remarks"]]
    for marks in marked:
        statuses = (marks.statuses.get(name, "") for name in names)
        rows.append([marks.file, *statuses, marks.correct, marks.remarks])
    return rows


def hardest(marked: Sequence[Marks], most: int = 5) -> Iterator[str]:
    """By failed answers less correct ones. What nobody attempted may not have been set."""
    exercises = _exercises(marked)
    tally = {name: Counter(m.statuses.get(name) for m in marked) for name in exercises}
    failed = {name: seen["wrong"] + seen[ERROR] for name, seen in tally.items()}
    titles = {name: f"{name} ({n})" if n else name for name, n in exercises.items()}
    # Errors alone may all come from a failed import, in cells that were never touched.
    tried = [name for name in exercises if {"correct", "self-checked", "wrong"} & set(tally[name])]
    ranked = sorted(filter(failed.get, tried), key=lambda n: tally[n]["correct"] - failed[n])
    yield "The hardest exercises:" if ranked else "No answer was wrong."
    for name in ranked[:most]:
        shares = (f"{n} {status}" for status in reversed(_RISING) if (n := tally[name][status]))
        yield f"  {titles[name]}: {', '.join(shares)}"
    if untried := [titles[name] for name in _set_for_most(marked) if name not in tried]:
        yield f"Nobody had an answer checked for {listing(untried, last='or')}."

"""Who has solved what, in a folder of handed-in notebooks."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from nimlib.teaching.marking.confining import landlock_version
from nimlib.teaching.marking.hand_ins import HandIns, find, is_link, is_notebook, sets_exercises
from nimlib.teaching.marking.rerunning import ERROR, OUT_OF_TIME, RISING, Run, Settings, rerun
from nimlib.teaching.marking.surroundings import warm_up
from nimlib.teaching.spreadsheets import is_saved_as, require_writable, save
from nimlib.views.figure import count, listing

_MOST_REMARKS = 3
_LINK = "It is a link, which could lead to any of your files, so it was not opened."


class Marks(NamedTuple):
    file: str
    statuses: dict[str, str]
    """For each exercise the best of its checks, as on the course map."""
    remarks: str
    numbers: dict[str, str]
    """Such as "3.3", for the exercises that have a heading."""
    given: tuple[Path, ...] = ()
    """The files of which the notebook had copies."""

    @property
    def correct(self) -> int:
        return list(self.statuses.values()).count("correct")

    def noting(self, remark: str) -> "Marks":
        return self._replace(remarks=f"{self.remarks} {remark}".strip())


def report(
    folder: Path,
    out: Path,
    seconds: float,
    jobs: int | None,
    trusted: bool,
    names: list[str] | None = None,
) -> None:
    """Mark the folder and save the table, saying how it goes."""
    found = find(folder, lambda path: is_saved_as(out, path))
    require_writable(out)
    total = len(found.notebooks)
    print(_protection(trusted), f"Marking {count(total, 'notebook')}.", sep="\n", flush=True)
    done = iter(range(1, total + 1))

    def show(marks: Marks) -> None:
        score = f"{marks.correct} of {len(marks.statuses)} correct." if marks.statuses else ""
        parts = f"[{next(done)}/{total}] {marks.file}:", score, marks.remarks
        print(*filter(None, parts), flush=True)

    marked = mark(found, Settings(seconds, trusted), jobs or _usual_jobs(), show)
    unmarked = list(_unmarked(found))
    kept = save(out, table(marked + unmarked))
    for marks in unmarked:
        print(f"{marks.file}: {marks.remarks}")
    print(*_other_files(found, marked), *hardest(marked), f"The table is {out}", sep="\n")
    if kept:
        print(f"The earlier one is kept as {kept.name}")


def _protection(trusted: bool) -> str:
    if trusted:
        return "The students' code runs with all your rights."
    if landlock_version():
        return "Linux keeps the students' code away from your files and the network."
    return (
        "The students' code is kept away from your files and the network. On this system that "
        "stops accidents, but it is no sandbox: a determined student could get round it."
    )


def _unmarked(found: HandIns) -> Iterator[Marks]:
    """Rows for those who seem to have handed something in, but no notebook that can be run."""
    folders = found.without_a_notebook()
    for folder in folders:
        held = [_name(p, folder) for p in found.files + found.unopened if folder in p.parents]
        remark = f"It has no notebook, only {listing(held)}." if held else "It has no notebook."
        yield Marks(f"{_name(folder, found.folder)}/", {}, remark, {})
    for path in found.unopened:
        has_a_row = any(folder in path.parents for folder in folders)
        if is_link(path) and (is_notebook(path) or os.path.isdir(path)) and not has_a_row:
            yield Marks(_name(path, found.folder), {}, _LINK, {})


def _other_files(found: HandIns, marked: Sequence[Marks]) -> Iterator[str]:
    """Every file that is not a notebook is named, however many there are."""
    uses = Counter(path for marks in marked for path in marks.given)
    given = [f"{_name(p, found.folder)} ({count(uses[p], 'notebook')})" for p in sorted(uses)]
    unused = [_name(path, found.folder) for path in found.files if path not in uses]
    unopened = [_name(path, found.folder) for path in found.unopened]
    if given:
        yield f"Given to the notebooks that use them: {listing(given, len(given))}"
    if unused:
        yield f"Not marked, since they are not notebooks: {listing(unused, len(unused))}"
        yield "If one is a student's work, unpack it or end its name with .ipynb, and mark again."
    if unopened:
        names = listing(unopened, len(unopened))
        yield f"Not opened, since they are links, hidden folders or unreadable: {names}"


def _name(path: Path, folder: Path) -> str:
    return _printable(path.relative_to(folder).as_posix())


def _printable(words: str) -> str:
    """Without what a terminal would obey, or UTF-8 refuse."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", words)


def _usual_jobs() -> int:
    """More than one for each core would be no quicker, and each may need a lot of memory."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(4, cores or 1)


def mark(
    found: HandIns, settings: Settings, jobs: int, show: Callable[[Marks], None] = lambda _: None
) -> list[Marks]:
    """`show` is given each notebook's marks as they are made."""
    warm_up()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            tasks = [pool.submit(_marked, path, found, settings) for path in found.notebooks]
            waiting = set(tasks)
            while waiting:  # on Windows, Ctrl-C cannot end a wait that has no limit
                finished, waiting = wait(waiting, 0.5, FIRST_COMPLETED)
                for task in finished:
                    show(task.result())
        except BaseException:
            settings.cancelled.set()
            raise
    marked = [task.result() for task in tasks]
    usual = _set_for_most(marked)
    for index, marks in enumerate(marked):
        if marks.statuses and (lacks := [name for name in usual if name not in marks.statuses]):
            marked[index] = marks.noting(f"Unlike most, it has no check of {listing(lacks, 3)}.")
    return marked


def _marked(notebook: Path, found: HandIns, settings: Settings) -> Marks:
    offered = found.offered_to(notebook)
    run = rerun(notebook, offered, settings)
    given = tuple(path for name, path in offered.items() if name in run.given)
    remarks = _remarks(run)
    for path in given:
        if path.parent != found.folder and sets_exercises(path):
            remarks.append(f"It was marked by the student's own {path.name}.")
    return Marks(
        _name(notebook, found.folder),
        {_printable(name): status for name, status in run.statuses.items()},
        _printable(" ".join(remarks)),
        {_printable(name): _printable(number) for name, number in run.numbers.items()},
        given,
    )


def _remarks(run: Run) -> list[str]:
    def subject(cell: int) -> str:
        if exercises := run.checks.get(cell):
            return f"Cell {cell} ({exercises[0]})"
        return f"Cell {cell}" if cell else "It"

    def shortened(remarks: list[str], rest: str) -> list[str]:
        if more := len(remarks[_MOST_REMARKS:-1]):  # the last may say why the run ended
            remarks[_MOST_REMARKS:-1] = [f"{rest} in {count(more, 'more cell')}."]
        return remarks

    refusals = [
        f"{subject(cell)} was not allowed to {listing(deeds, last='or')}."
        for cell, deeds in sorted(run.refused.items())
    ]
    troubles = []
    for cell, words in sorted(run.troubles.items()):
        ending = ", and the rest was not run" if cell == run.ended_at else ""
        troubles.append(f"{subject(cell)} {listing(words[-_MOST_REMARKS:])}{ending}.")
    if not run.statuses and 0 not in run.troubles:
        troubles.append("It checks no exercise.")
    return shortened(refusals, "Refusals") + shortened(troubles, "Trouble")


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
    failed = {name: seen["wrong"] + seen[OUT_OF_TIME] + seen[ERROR] for name, seen in tally.items()}
    titles = {name: f"{name} ({n})" if n else name for name, n in exercises.items()}
    # Errors alone may all come from a failed import, in cells that were never touched.
    answered = {"correct", "self-checked", "wrong", OUT_OF_TIME}
    tried = [name for name in exercises if answered & set(tally[name])]
    ranked = sorted(filter(failed.get, tried), key=lambda n: tally[n]["correct"] - failed[n])
    yield "The hardest exercises:" if ranked else "No answer was wrong."
    for name in ranked[:most]:
        shares = (f"{n} {status}" for status in reversed(RISING) if (n := tally[name][status]))
        yield f"  {titles[name]}: {', '.join(shares)}"
    if untried := [titles[name] for name in _set_for_most(marked) if name not in tried]:
        yield f"Nobody had an answer checked for {listing(untried, last='or')}."

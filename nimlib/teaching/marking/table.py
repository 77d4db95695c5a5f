"""The table of marks: a row for each notebook, with remarks, and a summary of the class."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from nimlib.teaching.marking.hand_ins import File, Name, shown
from nimlib.teaching.marking.rerunning import Run
from nimlib.teaching.marking.statuses import (
    CORRECT,
    ERROR,
    NOT_COUNTED,
    OUT_OF_TIME,
    SELF_CHECKED,
    WORST_TO_BEST,
    WRONG,
)
from nimlib.teaching.plain_text import one_line
from nimlib.views.figure import count, listing

NO_EXERCISE = "It checks no exercise."
_MOST_REMARKS = 3  # of each kind


@dataclass(frozen=True)
class Marks:
    """One row of the table."""

    name: Name
    statuses: dict[str, str] = field(default_factory=dict)
    """For each exercise, the best of its attempts."""
    remarks: str = ""
    numbers: dict[str, str] = field(default_factory=dict)
    """Such as "3.3", for the exercises that have a heading."""
    given: tuple[File, ...] = ()
    """The files of which the notebook had copies."""
    student: str = ""

    @property
    def file(self) -> str:
        return shown(self.name)

    @property
    def correct(self) -> int:
        return list(self.statuses.values()).count(CORRECT)

    def with_remark(self, remark: str) -> "Marks":
        return replace(self, remarks=one_line(f"{self.remarks} {remark}"))


def marks_for(notebook: File, run: Run, given: tuple[File, ...]) -> Marks:
    return Marks(
        notebook.name,
        {one_line(name): status for name, status in run.statuses.items()},
        one_line(" ".join([*_about_the_answers(run), *_about_the_cells(run)])),
        {one_line(name): one_line(number) for name, number in run.numbers.items()},
        given,
    )


def _about_the_answers(run: Run) -> Iterator[str]:
    for name, objection in run.objections.items():
        if run.statuses.get(name) == NOT_COUNTED:
            yield f"The answer to {name} is not counted, because {objection}."
    for name in sorted(run.guessed):
        if run.statuses.get(name) == CORRECT:
            yield f"It also has the checker try a series of guesses at {name}."
    for name, solver in run.left_to.items():
        if solver:
            yield f"The answer to {name} counts, but it leaves the work to nimlib's {solver}."
    if run.copied:
        names = listing(run.copied, len(run.copied))
        yield f"For {names}, its code is the published solution, apart from names and comments."
    yield from run.remarks[:_MOST_REMARKS]


def _about_the_cells(run: Run) -> list[str]:
    def subject(cell: int) -> str:
        if exercises := run.checks.get(cell):
            return f"Cell {cell} ({exercises[0]})"
        return f"Cell {cell}" if cell else "It"

    def shortened(remarks: list[str], kind: str) -> list[str]:
        if more := len(remarks[_MOST_REMARKS:-1]):  # the last may say why the run ended
            remarks[_MOST_REMARKS:-1] = [f"{kind} in {count(more, 'more cell')}."]
        return remarks

    refusals = [
        f"{subject(cell)} was not allowed to {listing(actions, last='or')}."
        for cell, actions in sorted(run.refused.items())
    ]
    troubles = []
    for cell, words in sorted(run.troubles.items()):
        ending = ", and the rest was not run" if cell == run.ended_at else ""
        troubles.append(f"{subject(cell)} {listing(words[-_MOST_REMARKS:])}{ending}.")
    if not run.statuses and 0 not in run.troubles:
        troubles.append(NO_EXERCISE)
    return shortened(refusals, "Refusals") + shortened(troubles, "Trouble")


def noting_missing_exercises(marked: Sequence[Marks]) -> Iterator[Marks]:
    usual = _usual_exercises(marked)
    for marks in marked:
        missing = [name for name in usual if name not in marks.statuses]
        if marks.statuses and missing:
            yield marks.with_remark(f"Unlike most, it has no check of {listing(missing, 3)}.")
        else:
            yield marks


def _usual_exercises(marked: Sequence[Marks]) -> list[str]:
    """Those that more than half of the notebooks have."""
    notebooks = [marks for marks in marked if marks.statuses]
    counts = Counter(name for marks in notebooks for name in marks.statuses)
    return [name for name in counts if 2 * counts[name] > len(notebooks)]


def _exercises(marked: Sequence[Marks]) -> dict[str, str]:
    """Each one's name and any number. The usual ones come first, in the order of the course."""
    numbers = {name: number for marks in marked for name, number in marks.numbers.items()}
    found = {name: numbers.get(name, "") for marks in marked for name in marks.statuses}
    usual = _usual_exercises(marked)

    def place(name: str) -> tuple[bool, bool, list[int]]:
        digits = re.findall("[0-9]{1,9}", found[name])
        return name not in usual, not digits, list(map(int, digits))

    return {name: found[name] for name in sorted(found, key=place)}


def table(marked: Sequence[Marks]) -> list[list[str | int]]:
    """It has a column of students only if there was a class list."""
    names = list(_exercises(marked))
    rows: list[list[str | int]] = [["Student", "File", *names, "Correct answers", "Remarks"]]
    for marks in marked:
        statuses = (marks.statuses.get(name, "") for name in names)
        rows.append([marks.student, marks.file, *statuses, marks.correct, marks.remarks])
    return rows if any(marks.student for marks in marked) else [row[1:] for row in rows]


def hardest(marked: Sequence[Marks], most: int = 5) -> Iterator[str]:
    """By failed answers minus correct ones. What nobody attempted may not have been set."""
    exercises = _exercises(marked)
    tally = {name: Counter(m.statuses.get(name) for m in marked) for name in exercises}
    failures = WRONG, NOT_COUNTED, OUT_OF_TIME, ERROR
    failed = {name: sum(seen[status] for status in failures) for name, seen in tally.items()}
    titles = {name: f"{name} ({n})" if n else name for name, n in exercises.items()}
    # Errors alone may all come from a failed import, in cells that were never touched.
    answered = {CORRECT, SELF_CHECKED, WRONG, NOT_COUNTED, OUT_OF_TIME}
    tried = [name for name in exercises if answered & set(tally[name])]
    ranked = sorted(filter(failed.get, tried), key=lambda n: tally[n][CORRECT] - failed[n])
    yield "The hardest exercises:" if ranked else "No answer was wrong."
    for name in ranked[:most]:
        seen = tally[name]
        shares = (f"{seen[status]} {status}" for status in reversed(WORST_TO_BEST) if seen[status])
        yield f"  {titles[name]}: {', '.join(shares)}"
    if untried := [titles[name] for name in _usual_exercises(marked) if name not in tried]:
        yield f"Nobody had an answer checked for {listing(untried, last='or')}."

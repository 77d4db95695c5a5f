"""What a saved notebook says about its learner's work.

The work is data, under the key "nim-work" in a cell's metadata:

    {"verdicts": [{"name": "nim-sum", "status": "correct", "checksum": 123}], "choices": ["Three"]}

A verdict has the checksum of the cell's code as it was checked, and the newest comes last. The
checker puts it in an output's metadata, in the same form, and our JupyterLab extension copies it to
the cell's, where it outlasts the output.

The choices are those clicked in a prediction, in order.
"""

from collections.abc import Iterator
from typing import Any

from nimlib.classroom.earlier_formats import verdicts_in_words
from nimlib.classroom.lesson import Lesson, checksum, source

SOLVED = ("correct", "self-checked")
TOO_SLOW = "too slow"
"""In place of "wrong", for an answer that ran out of time. It may pass on a less busy day."""


def statuses(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """An exercise's name and status, for each answer that is unchanged since it was checked."""
    for cell, shown in zip(lesson.cells, lesson.shown):
        latest: dict[str, str] = {}
        for name, status, checked in _verdicts(cell) or verdicts_in_words(cell, shown):
            # Running out of time doesn't take back what an earlier check found.
            overruled = status == TOO_SLOW and name in latest
            if checked == checksum(source(cell)) and not overruled:
                latest[name] = status
        yield from latest.items()


def _verdicts(cell: Any) -> list[tuple[str, str, int]]:
    """A malformed one is passed over, since a person can edit metadata."""
    verdicts = []
    for holder in [cell, *cell.get("outputs", [])]:
        for entry in _entries(holder):
            match entry:
                case {"name": str(name), "status": str(status), "checksum": int(checked)}:
                    verdicts.append((name, status, checked))
    return verdicts


def _entries(holder: Any) -> list[Any]:
    match holder:
        case {"metadata": {"nim-work": {"verdicts": list(entries)}}}:
            return entries
    return []

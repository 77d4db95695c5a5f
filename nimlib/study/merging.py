"""Putting the work from saved lessons into a new edition. Nothing here touches a file.

An answer or a proof goes in its exercise's cell, in whichever lesson that is now. Any other cell
that the learner wrote or changed goes next to a neighbour that still exists, or else at the end.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nimlib.names import statements
from nimlib.study import carried
from nimlib.study.carried import Carried
from nimlib.study.cells import describe, source
from nimlib.study.lesson import Lesson, as_file
from nimlib.study.places import Edition, Place, choose_neighbour, takes_an_answer
from nimlib.study.work import SOLVED, SavedCell, exercises_set_in, read_work


class Source(NamedTuple):
    home: str
    """The usual name of the lesson, of which this is a copy."""
    lesson: Lesson


@dataclass
class _Arrivals:
    """The work that is bound for one cell of the new edition."""

    before: list[Carried] = field(default_factory=list)
    replacements: list[Carried] = field(default_factory=list)
    """Only one can take the cell's place. There are more if the learner had several copies."""
    after: list[Carried] = field(default_factory=list)
    unchanged: list[SavedCell] = field(default_factory=list)
    """Copies of the cell with nothing typed in them, but with a choice, a verdict or a tag."""


def merge(sources: Sequence[Source], lessons: Mapping[str, Lesson]) -> dict[str, Lesson]:
    """The new edition of each source, and of any other lesson that some of their work goes to.

    `sources` begins with the one that was saved last.
    """
    merger = _Merger(Edition(lessons))
    for home, lesson in sources:
        merger.take_work(home, lesson)
    names = {home for home, _ in sources} | {place.lesson for place in merger.arrivals}
    return {name: merger.lesson(name) for name in lessons if name in names}


class _Merger:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.arrivals: dict[Place, _Arrivals] = defaultdict(_Arrivals)
        self._leftovers: dict[str, list[Carried]] = defaultdict(list)
        self._metadata: dict[str, dict[str, Any]] = defaultdict(dict)

    def take_work(self, home: str, lesson: Lesson) -> None:
        self._metadata[home] = json.loads(lesson.data)["metadata"] | self._metadata[home]
        work, set_here = read_work(lesson), exercises_set_in(lesson)
        above: Place | None = None
        waiting: list[Carried] = []  # their own cells, since the last of the course's
        at_the_end = False
        for item in carried.each_cell(work):
            saved = item.saved
            place = self.edition.successor(saved, home)
            if place is None and saved.is_written:
                if source(saved.cell) == carried.LAST_SECTION:
                    at_the_end = True
                elif not self._follow_its_exercise(item, home, above, set_here):
                    (self._leftovers[home] if at_the_end else waiting).append(item)
            elif saved.published:
                self._put_between(waiting, above, place, home)
                above, waiting, at_the_end = place, [], False
                if place:
                    self._put_at(place, item)
        self._put_between(waiting, above, None, home)

    def _put_at(self, place: Place, item: Carried) -> None:
        """`item` is one of the course's cells, and `place` is what has become of it."""
        saved, old, new = item.saved, item.saved.published, place.published
        assert old is not None
        same_purpose = old.place == new.place
        if not saved.is_written:
            if same_purpose and carried.has_marks(saved):
                self.arrivals[place].unchanged.append(saved)
        elif same_purpose and (takes_an_answer(place) or new.digest in (old.digest, item.digest)):
            self.arrivals[place].replacements.append(item)
        elif saved.cell["cell_type"] == "code" and not _only_imports(saved):
            # It goes first, so that the rest of the lesson gets the new cell's definitions.
            self.arrivals[place].before.append(item)
        else:
            self.arrivals[place].after.append(item)

    def _follow_its_exercise(
        self, item: Carried, home: str, above: Place | None, set_here: set[str]
    ) -> bool:
        """A cell of the learner's that checks one of its lesson's exercises is an answer too."""
        place = self.edition.exercise_checked_by(item.saved, home)
        if place is None:
            return False
        name = place.published.exercise
        if name not in set_here and item.label != carried.DROPPED.format(name):
            return False  # they went back to another lesson's exercise, and this stays where it is
        if not any(other.exercise == name for other in item.notebook):
            self.arrivals[place].replacements.append(item)
        elif above is None or above.lesson != place.lesson:
            self.arrivals[place].before.append(item)
        else:
            return False
        return True

    def _put_between(
        self, items: list[Carried], above: Place | None, below: Place | None, home: str
    ) -> None:
        if not items:
            return
        neighbour = choose_neighbour(above, below, home)
        if neighbour is None:
            self._leftovers[home] += items
        elif neighbour == above:
            self.arrivals[neighbour].after += items
        else:
            self.arrivals[neighbour].before += items

    def lesson(self, name: str) -> Lesson:
        notebook = json.loads(self.edition.lessons[name].data)
        builder = carried.Builder(taken_ids={cell["id"] for cell in notebook["cells"]})
        for cell, published in zip(notebook["cells"], describe(notebook["cells"])):
            arrivals = self.arrivals.get(Place(name, published), _Arrivals())
            ranked = _best_first(arrivals.replacements)
            best = ranked[0] if ranked else None
            builder.add_own(arrivals.before)
            builder.add_own(ranked[1:], instead_of=best)
            marked = [item.saved for item in ranked] + arrivals.unchanged
            builder.add_course_cell(cell, best, marked)
            builder.add_own(arrivals.after)
        builder.add_last_section(self._leftovers[name])
        notebook["cells"] = builder.cells
        theirs = {key: value for key, value in self._metadata[name].items() if key != "widgets"}
        notebook["metadata"] = theirs | notebook["metadata"]
        return Lesson(as_file(notebook))


def _only_imports(saved: SavedCell) -> bool:
    found = statements(source(saved.cell))
    return bool(found) and all(statement.imports for statement in found)


def _best_first(items: list[Carried]) -> list[Carried]:
    """Solved answers come first, and otherwise those that were saved last."""
    return sorted(items, key=lambda item: set(item.saved.statuses.values()).isdisjoint(SOLVED))

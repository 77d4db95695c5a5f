"""Finding the place in a new edition for each cell of a saved lesson."""

from collections.abc import Mapping
from typing import NamedTuple

from nimlib.study.cells import Published, checks, describe
from nimlib.study.lesson import Lesson
from nimlib.study.work import SavedCell


class Place(NamedTuple):
    """A cell of the new edition."""

    lesson: str
    published: Published


class Edition:
    """The course's present lessons, in which a cell can be looked up by its role or its id."""

    def __init__(self, lessons: Mapping[str, Lesson]) -> None:
        self.lessons = lessons
        self._places: dict[str, list[Place]] = {}
        for name, lesson in lessons.items():
            for published in describe(lesson.cells):
                for key in filter(None, [published.role, published.id]):
                    self._places.setdefault(key, []).append(Place(name, published))

    def find(self, key: str, home: str) -> Place | None:
        """The cell with this role or id. If several lessons have one, `home` is preferred."""
        places = self._places.get(key, [])
        return min(places, key=lambda place: place.lesson != home, default=None)

    def successor(self, saved: SavedCell, home: str) -> Place | None:
        """What has become of one of the course's cells. Its id may now serve another purpose."""
        if saved.published is None:
            return None
        return self.find(saved.published.place, home) or self.find(saved.published.id, home)

    def exercise_checked_by(self, saved: SavedCell, home: str) -> Place | None:
        places = (self.find(f"answer:{name}", home) for name in reversed(checks(saved.cell)))
        return next(filter(None, places), None)


def takes_an_answer(place: Place | None) -> bool:
    return place is not None and place.published.written_for is not None


def choose_neighbour(above: Place | None, below: Place | None, home: str) -> Place | None:
    """Which cell to stay next to, when a learner's own cell stood between these two.

    A cell beside an answer is likely to be its working, so it goes wherever the exercise goes.
    Otherwise we would rather keep it in the lesson where they left it.
    """
    for place in (below, above):
        if takes_an_answer(place):
            return place
    neighbours = filter(None, [above, below])
    return min(neighbours, key=lambda place: place.lesson != home, default=None)

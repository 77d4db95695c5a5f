"""Where the stones of several heaps go: a row each, or on a phone a tray each."""

from collections.abc import Sequence
from itertools import accumulate

from nimlib.views.canvas import ROOM, THUMB, XY, Canvas, Row, box, circle, label, narrow
from nimlib.views.figure import Figure, number

PITCH = 21
ROW = 30
_ABREAST, _SQUEEZED = 8, 10  # stones in a line of a tray; or a few more, to save a second line
_RIM = 2


def onward() -> str:
    """Which stones go with the one that is clicked."""
    return "after it in its box" if narrow.get() else "to its right"


class Shelves:
    """Heap i has room for `most[i]` stones. On a wide page the first stone of all is at `first`.

    On a phone the trays start at the level `top`, and each has a strip of the height `title`.
    """

    def __init__(
        self, canvas: Canvas, most: Sequence[int], first: XY, top: float = 0, title: float = 22
    ) -> None:
        self.canvas, self.trays, self._title = canvas, narrow.get(), title
        self.cell: XY = (PITCH, ROW)
        self.rows = [Row((first[0], first[1] + i * ROW), self.cell) for i in range(len(most))]
        self.floor, self.zoom = ROW * float(len(most)), 1.0
        if self.trays:
            longest = max([_ABREAST, *most])
            abreast = longest if longest <= _SQUEEZED else _ABREAST
            self.cell = ((ROOM - 2 * _RIM) / abreast, THUMB)
            self._talls = [title + max(1, -(-n // abreast)) * THUMB + _RIM for n in most]
            *tops, self.floor = accumulate((tall + 6 for tall in self._talls), initial=top)
            x = _RIM + self.cell[0] / 2
            self.rows = [Row((x, y + title + THUMB / 2), self.cell, abreast) for y in tops]
            self.zoom = (self.cell[0] - 4) / PITCH

    def tray(self, i: int) -> float:
        """On a phone, draw the box that holds a heap together. Returns the level of its name."""
        y = self.rows[i].first[1]
        if not self.trays:
            return y
        top, tall = y - THUMB / 2 - self._title, self._talls[i]
        self.canvas.add(box((ROOM / 2, top + tall / 2), (ROOM, tall), "tile", round_=10))
        return top + self._title / 2 + 2

    def name(self, i: int, name: str, size: int, right: float) -> None:
        """Say which heap this is, and its size, which on a wide page ends at `right`."""
        y = self.tray(i)
        left, x, anchor = (8, 68, "start") if self.trays else (2, right, "end")
        self.canvas.add(label((left, y), name, "soft", 13, "start"))
        self.canvas.add(label((x, y), number(size), anchor=anchor, bold=True))

    def stone(self, at: XY) -> str:
        return circle(at, 8.5 * self.zoom, "blue")

    def just_taken(self, at: XY) -> str:
        return circle(at, 8 * self.zoom, "", "orange", dashed=True)

    def loop(self, i: int, start: XY, end: XY) -> str:
        """A loop round the stones of a heap from `start` to `end`."""
        wider, tall = (-2, THUMB - 3) if self.trays else (2, 25)
        spans = self.rows[i].spans(start, end)
        return "".join(box(at, (w + wider, tall), "", "orange", 2.5, tall // 2) for at, w in spans)

    def figure(self, width: float, height: float, alt: str, scale: float, foot: int = 0) -> Figure:
        """The size and scale are for a wide page. A phone has the trays, and the room `foot`."""
        if self.trays:
            return self.canvas.figure(ROOM, max(self.floor + foot, ROW), alt)
        return self.canvas.figure(width, height, alt, scale)

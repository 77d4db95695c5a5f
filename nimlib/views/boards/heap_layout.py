"""The layout of heaps of stones: a row for each heap, or on a phone a shaded tray for each."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from nimlib.views.canvas import PHONE_WIDTH, TAP_SIZE, XY, Canvas, Row, box, circle, label, narrow
from nimlib.views.figure import Figure, number

PITCH = 21
"""The distance from one stone to the next on a wide page, in pixels."""
ROW = 30
"""The distance from one heap to the next on a wide page."""
_PER_LINE = 8  # stones in each line of a tray
_MOST_PER_LINE = 10  # we squeeze in this many if it saves a second line
_RIM = 2


def following_stones(heaps: Sequence[int] | None = None) -> str:
    """Say which stones are taken along with the clicked one.

    It depends on whether a heap wraps, which on a phone we assume unless the `heaps` are given.
    """
    wraps = narrow.get() and (heaps is None or max(heaps, default=0) > _MOST_PER_LINE)
    return "after it in its box" if wraps else "to its right"


class HeapLayout:
    """Works out where the stones go, and draws the parts that all boards of heaps share.

    Heap i has room for `most[i]` stones, and `rows[i][n]` is the centre of its stone n. On a wide
    page, the very first stone is at `first`. On a phone, the trays start `top` pixels down, and
    each has a strip of the height `title` for its name.
    """

    def __init__(
        self, canvas: Canvas, most: Sequence[int], first: XY, top: float = 0, title: float = 22
    ) -> None:
        self.canvas = canvas
        self.on_phone = narrow.get()
        self._title = title
        self.cell: XY = (PITCH, ROW)
        self.rows = [Row((first[0], first[1] + i * ROW), self.cell) for i in range(len(most))]
        self.floor = ROW * float(len(most))
        """The y just below the last heap."""
        self.zoom = 1.0
        """How much the stones are enlarged."""
        if self.on_phone:
            longest = max([_PER_LINE, *most])
            per_line = longest if longest <= _MOST_PER_LINE else _PER_LINE
            self.cell = ((PHONE_WIDTH - 2 * _RIM) / per_line, TAP_SIZE)
            self._heights = [title + max(1, ceil(n / per_line)) * TAP_SIZE + _RIM for n in most]
            *tops, self.floor = accumulate((tall + 6 for tall in self._heights), initial=top)
            x = _RIM + self.cell[0] / 2
            self.rows = [Row((x, y + title + TAP_SIZE / 2), self.cell, per_line) for y in tops]
            self.zoom = (self.cell[0] - 4) / PITCH

    def tray(self, i: int) -> float:
        """On a phone, draw the box round heap `i`. On any page, return the y for its name."""
        y = self.rows[i].first[1]
        if not self.on_phone:
            return y
        top = y - TAP_SIZE / 2 - self._title
        tall = self._heights[i]
        self.canvas.add(
            box((PHONE_WIDTH / 2, top + tall / 2), (PHONE_WIDTH, tall), "tile", round_=10)
        )
        return top + self._title / 2 + 2

    def name(self, i: int, name: str, size: int, right: float) -> None:
        """Write heap `i`'s name and size. On a wide page, the size ends at the x `right`."""
        y = self.tray(i)
        left, x, anchor = (8, 68, "start") if self.on_phone else (2, right, "end")
        self.canvas.add(label((left, y), name, "soft", 13, "start"))
        self.canvas.add(label((x, y), number(size), anchor=anchor, bold=True))

    def groove(self, i: int, stones: int) -> None:
        """On a wide page, draw a hollow for this many stones to lie in. A phone has its tray."""
        if stones and not self.on_phone:
            [(at, width)] = self.rows[i].spans(self.rows[i][0], self.rows[i][stones - 1])
            self.canvas.add(box(at, (width + 4, 25), "tile", round_=12.5))

    def stone(self, at: XY) -> str:
        return circle(at, 8.5 * self.zoom, "blue")

    def just_taken(self, at: XY) -> str:
        return circle(at, 8 * self.zoom, "", "orange", dashed=True)

    def loop(self, i: int, start: XY, end: XY) -> str:
        """Return an outline round the stones of heap `i` from `start` to `end`."""
        wider, tall = (-2, TAP_SIZE - 3) if self.on_phone else (2, 25)
        spans = self.rows[i].spans(start, end)
        return "".join(box(at, (w + wider, tall), "", "orange", 2.5, tall // 2) for at, w in spans)

    def figure(self, width: float, height: float, alt: str, scale: float, foot: int = 0) -> Figure:
        """Finish the drawing. `width`, `height` and `scale` apply only on a wide page.

        On a phone the picture is as large as its trays, with `foot` more pixels below them.
        """
        if self.on_phone:
            return self.canvas.figure(PHONE_WIDTH, max(self.floor + foot, ROW), alt)
        return self.canvas.figure(width, height, alt, scale)

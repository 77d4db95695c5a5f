"""Squares in two or three dimensions. The origin is bottom left; layers lie side by side."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from nimlib.views.boards.base import require_room
from nimlib.views.canvas import ROOM, XY, Canvas, Row, box, label, narrow
from nimlib.views.figure import Figure

SIDE = 32
SQUARE = (SIDE, SIDE)


class Lattice:
    def __init__(self, far_corner: Sequence[int]) -> None:
        if len(far_corner) not in (2, 3):
            raise ValueError(f"This board draws 2 or 3 dimensions, not {len(far_corner)}.")
        self._sizes = [coordinate + 1 for coordinate in far_corner]
        require_room(prod(self._sizes), "squares")
        self._layers = prod(self._sizes[2:])
        wide, tall = self._sizes[0] * SIDE + 34, self._sizes[1] * SIDE + 4
        abreast = min(self._layers, max(1, ROOM // wide)) if narrow.get() else self._layers
        self._corners = Row((26, tall), (wide, tall + (22, 40)[len(far_corner) - 2]), abreast)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self._sizes))

    def centre(self, square: Sequence[int]) -> XY:
        x, y = self._corners[sum(square[2:])]
        return x + (square[0] + 0.5) * SIDE, y - (square[1] + 0.5) * SIDE

    def paint(self, canvas: Canvas) -> None:
        for square in self:
            x, y = self.centre(square)
            canvas.add(box((x, y), SQUARE, "paper" if sum(square) % 2 else "tile", "line", 0.5, 0))
            if square[0] == 0:
                canvas.add(label((x - SIDE + 4, y), square[1], "soft", 12))
            if square[1] == 0:
                canvas.add(label((x, y + SIDE - 6), square[0], "soft", 12))
            if len(square) == 3 and square[:2] == (0, 0):
                canvas.add(
                    label((x - 16, y + SIDE + 12), f"layer {square[2]}", "soft", 12, "start")
                )

    def figure(self, canvas: Canvas, alt: str) -> Figure:
        layers, (wide, tall) = self._corners, self._corners.pitch
        size = layers.abreast * wide, layers.lines(self._layers) * tall
        return canvas.figure(*size, alt, part=SIDE)

"""Squares in two or three dimensions. The origin is bottom left; layers lie side by side."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from nimlib.views.boards.base import require_room
from nimlib.views.canvas import XY, Canvas, box, label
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
        self._layer_width = self._sizes[0] * SIDE + 34
        self._bottom = self._sizes[1] * SIDE + 4

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self._sizes))

    def centre(self, square: Sequence[int]) -> XY:
        x = 26 + sum(square[2:]) * self._layer_width + (square[0] + 0.5) * SIDE
        return x, self._bottom - (square[1] + 0.5) * SIDE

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
        height = self._bottom + (22 if len(self._sizes) == 2 else 40)
        return canvas.figure(self._layers * self._layer_width, height, alt)

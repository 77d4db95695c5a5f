"""Squares in two or three dimensions. The origin is bottom left; layers lie side by side."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from nimlib.views.boards.base import check_board_size
from nimlib.views.canvas import PHONE_WIDTH, XY, Canvas, Row, box, label, narrow
from nimlib.views.figure import Figure

SIDE = 32
SQUARE = (SIDE, SIDE)


class Lattice:
    """A grid of squares from the origin to `far_corner`. Iterating over it gives the squares."""

    def __init__(self, far_corner: Sequence[int]) -> None:
        if len(far_corner) not in (2, 3):
            raise ValueError(f"This board draws 2 or 3 dimensions, not {len(far_corner)}.")
        self._sizes = [coordinate + 1 for coordinate in far_corner]
        check_board_size(prod(self._sizes), "squares")
        self._layers = prod(self._sizes[2:])
        wide, tall = self._sizes[0] * SIDE + 34, self._sizes[1] * SIDE + 4
        per_line = min(self._layers, max(1, PHONE_WIDTH // wide)) if narrow.get() else self._layers
        label_room = 22 if len(far_corner) == 2 else 40
        self._corners = Row((26, tall), (wide, tall + label_room), per_line)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self._sizes))

    def centre(self, square: Sequence[int]) -> XY:
        layer = square[2] if len(square) == 3 else 0
        x, y = self._corners[layer]
        return x + (square[0] + 0.5) * SIDE, y - (square[1] + 0.5) * SIDE

    def paint(self, canvas: Canvas) -> None:
        """Draw the empty squares, and number the rows, columns and layers."""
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
        layers = self._corners
        wide, tall = self._corners.pitch
        size = layers.per_line * wide, layers.lines(self._layers) * tall
        return canvas.figure(*size, alt, part=SIDE)

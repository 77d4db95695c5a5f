"""A chess piece that moves towards the corner: Wythoff's queen, and the rook that is Nim."""

from math import prod
from typing import Any

from nimlib.budget import limits
from nimlib.games.draws import outcome_of
from nimlib.games.nim import Nim
from nimlib.games.theorems import plays_as
from nimlib.validation import Heaps, heap_sizes
from nimlib.views.boards.base import Board, Go, Scene, key
from nimlib.views.boards.lattice import SQUARE, Lattice
from nimlib.views.canvas import XY, Canvas, box, circle, label, path
from nimlib.views.figure import Figure, paragraph, stack
from nimlib.views.tables import XorTable


class QueenBoard(Board):
    """A chess board on which the piece's square is the position."""

    help = "Click a dotted square to move there."
    piece = "queen"
    half_outline: tuple[XY, ...] = ((0, -13), (3, 0), (12, -9), (8, 7))
    """The right half of the piece's outline. The left half is its mirror image."""

    def check(self, position: Heaps) -> None:
        Lattice(heap_sizes(position))

    def draw(self, scene: Scene) -> Figure:
        options = set(self._listed(scene.position))
        canvas = Canvas(scene.clickable)
        lattice = self._lattice(scene)
        lattice.paint(canvas)
        for square in lattice:
            at = lattice.centre(square)
            if scene.analysis and outcome_of(self.game, square) == "P":
                canvas.add(box(at, (28, 28), "sand", "orange", 1), label(at, "P", bold=True))
                if square in options:
                    canvas.add(circle((at[0] + 9, at[1] + 9), 3, "blue"))
            elif square in options:
                canvas.add(circle(at, 3.5, "blue"))
            if square == scene.previous != scene.position:
                canvas.add(circle(at, 11, "", "orange", dashed=True))
            if square in options:
                name = self.describe(scene.position, square)
                canvas.target(key("square", *square), name, Go(square), at, SQUARE)
        squares = set(lattice)
        if scene.position in squares:
            x, y = lattice.centre(scene.position)
            right = [(x + dx, y + dy) for dx, dy in (*self.half_outline, (10, 12))]
            canvas.add(path(right + [(2 * x - px, py) for px, py in reversed(right)], fill="ink"))
        picture = lattice.figure(canvas, f"A {self.piece} on the square {scene.position}")
        where = paragraph(self.name(scene.position), "Position:")
        others = self.other_moves(scene, squares, "Moves off the board:")
        return stack(picture, None if scene.position in squares else where, others)

    def _lattice(self, scene: Scene) -> Lattice:
        """Make a grid that holds every move offered so far, as far as the size limit allows."""
        corner = scene.history[0]
        for position in scene.history:
            for option in self._listed(position):
                if _is_square(option, len(corner)):
                    wider = tuple(map(max, corner, option))
                    if prod(n + 1 for n in wider) <= limits.board:
                        corner = wider
        return Lattice(corner)


def _is_square(position: Any, dimensions: int) -> bool:
    fits = isinstance(position, tuple) and len(position) == dimensions
    return fits and all(isinstance(n, int) and n >= 0 for n in position)


class RookBoard(QueenBoard):
    piece = "rook"
    half_outline = ((2, -12), (2, -8), (5, -8), (5, -12), (9, -12), (9, -4), (6, -2), (6, 7))

    def table(self, position: Heaps) -> XorTable | None:
        return XorTable(position, "xyz", "value") if plays_as(self.game, Nim) else None

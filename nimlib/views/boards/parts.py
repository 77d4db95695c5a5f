"""What the boards of games that split have in common."""

from collections.abc import Sequence
from typing import Any

from nimlib.games.splitting import Parts, SplittingGame
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.theorems import plays_as
from nimlib.validation import brief
from nimlib.views.boards.base import Board
from nimlib.views.canvas import XY, circle, path
from nimlib.views.tables import XorTable

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class PartsBoard(Board):
    """The base class for the boards of a `SplittingGame`.

    A position is a tuple of parts, and a move replaces one part with some pieces.
    """

    def check(self, position: Any) -> None:
        if not plays_as(self.game, SplittingGame):
            raise ValueError(f"This board draws a SplittingGame by its splits, not {self.game}.")

    def change(self, before: Parts, after: Parts) -> tuple[int, Parts]:
        """Return the index of the part that a move replaced, and the pieces that it left."""
        count = len(after) - len(before) + 1
        for index, part in enumerate(before):
            pieces = after[index : index + count]
            in_place = before[:index] + pieces + before[index + 1 :] == after
            if in_place and pieces in self.game.options((part,)):
                return index, pieces
        raise ValueError(f"No single move leads from {brief(before)} to {brief(after)}.")

    def row_name(self, part: Any) -> str:
        """Name a part's row in the xor table. Return "" to leave the part out."""
        return f"g({brief(part)})"

    def table(self, position: Parts) -> XorTable | None:
        if not sprague_grundy_applies(self.game):
            return None
        parts = tuple(filter(self.row_name, position))
        names = list(map(self.row_name, parts))
        return XorTable(tuple(self.game.part_values(parts)), names, "value")


def part_name(parts: Sequence[Any], index: int, noun: str) -> str:
    """Name the part at `index`: "the heap of 3", or "the second heap of 3" if there are several."""
    earlier = parts[:index].count(parts[index])
    if parts.count(parts[index]) == 1:
        return f"the {noun}"
    if earlier < len(_ORDINALS):
        return f"the {_ORDINALS[earlier]} {noun}"
    return f"{noun} (number {earlier + 1})"


def scissors(at: XY, heading: complex) -> str:
    """Draw scissors that point along `heading`, where 1 is right and 1j is down.

    The length of `heading` sets their size.
    """

    def spot(offset: complex) -> XY:
        point = complex(*at) + heading * offset
        return point.real, point.imag

    return "".join(
        path([spot(-4 + side * 3j), spot(10 - side * 4.5j)], "ink", 1.6)
        + circle(spot(-6.5 + side * 4.4j), 3 * abs(heading), "", "ink", 1.4)
        for side in (1, -1)
    )

"""Subtraction games."""

from collections.abc import Iterable
from typing import Any

from nimlib.budget import limits
from nimlib.games import speed
from nimlib.games.heaps import CuttingGame
from nimlib.games.periodic import Period, TabulatedGame
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.theorems import proved_for
from nimlib.validation import brief, move_set


@proved_for("options", "cuts", "moves")
class Subtraction(TabulatedGame, CuttingGame):
    """Take from one heap a number of stones that is in the move set.

    >>> Subtraction({1, 3, 4}).sequence(8), Subtraction({1, 3, 4}).period()
    ([0, 1, 0, 1, 2, 3, 2, 0, 1], (0, 7))
    """

    _GROWTH = 4.0  # each table is made from nothing, so make few

    def __init__(self, moves: Iterable[int], misere: bool | None = None) -> None:
        super().__init__(misere)
        self._moves = move_set(moves)

    @property
    def moves(self) -> tuple[int, ...]:
        return self._moves

    def cuts(self, size: int) -> list[int]:
        return [size - move for move in self.moves if move <= size]

    def first_wins(self, position: Any) -> bool:
        heaps = self.normalize(position)
        alone = len(heaps) == 1 and len(self._table.values) <= heaps[0] <= limits.table
        if alone and sprague_grundy_applies(self):
            return speed.subtraction_wins(self.moves, heaps[0])
        return super().first_wins(heaps)

    def _arguments(self) -> list[str]:
        return ["{" + brief(list(self.moves))[1:-1] + "}"]

    def _extend(self, values: list[int], size: int) -> list[int]:
        return speed.subtraction_values(self.moves, size)

    def _proved_period(self, values: list[int]) -> Period | None:
        # A value depends only on the last max(moves) values, so a repeat of those is a proof.
        return speed.last_repeat(values, self.moves[-1])

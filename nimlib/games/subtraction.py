"""Subtraction games, in which a move takes one of a fixed set of amounts from a heap."""

from collections.abc import Iterable
from typing import Any

from nimlib.budget import limits
from nimlib.games.heaps import CuttingGame
from nimlib.games.periodic import Period, TabulatedGame
from nimlib.games.speed.periods import last_repeat
from nimlib.games.speed.subtraction import subtraction_values, subtraction_wins
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.theorems import proved_for
from nimlib.validation import brief, move_set


@proved_for("options", "cuts", "moves")
class Subtraction(TabulatedGame, CuttingGame):
    """A subtraction game: a move takes k stones from one heap, for some k in the set `moves`.

    A position is a list or tuple of heap sizes. The Grundy value of a heap of n stones is
    g(n) = mex{g(n - k) for k in moves if k <= n}. These values always become periodic, so even a
    huge heap is quick to solve once the period has been found.

    >>> game = Subtraction({1, 3, 4})
    >>> game.sequence(8), game.period()
    ([0, 1, 0, 1, 2, 3, 2, 0, 1], (0, 7))
    >>> game.winning_moves([10])
    [(9,), (7,)]
    """

    _GROWTH = 4.0  # a longer table is worked out from scratch, so grow it in big steps

    def __init__(self, moves: Iterable[int], misere: bool | None = None) -> None:
        super().__init__(misere)
        self._moves = move_set(moves)

    @property
    def moves(self) -> tuple[int, ...]:
        """The numbers of stones that a move may take, in increasing order."""
        return self._moves

    def cuts(self, size: int) -> list[int]:
        """The sizes that one move can reduce a heap to, largest first."""
        return [size - move for move in self.moves if move <= size]

    def first_wins(self, position: Any) -> bool:
        """Can the player to move force a win? Under normal play, yes unless the value is 0."""
        heaps = self.normalize(position)
        one_new_heap = len(heaps) == 1 and len(self._table.values) <= heaps[0] <= limits.table
        if one_new_heap and sprague_grundy_applies(self):
            # It isn't in the table yet, and its outcome is quicker to find than its value.
            return subtraction_wins(self.moves, heaps[0])
        return super().first_wins(heaps)

    def _repr_arguments(self) -> list[str]:
        return ["{" + brief(list(self.moves))[1:-1] + "}"]

    def _extend(self, values: list[int], size: int) -> list[int]:
        return subtraction_values(self.moves, size)

    def _proved_period(self, values: list[int]) -> Period | None:
        # A value depends only on the last max(moves) values, so a repeat of those is a proof.
        return last_repeat(values, self.moves[-1])

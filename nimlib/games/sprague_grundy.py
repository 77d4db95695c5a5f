"""The Sprague–Grundy theorem: the value of a sum is the nim-sum of the values of its parts."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.nimbers import nim_sum
from nimlib.games.theorems import as_proved


class SumOfParts(ImpartialGame):
    """A game whose positions are sums of independent parts, such as heaps."""

    @abstractmethod
    def part_values(self, position: Any) -> list[int]:
        """The Grundy value of each part of a normalized position, under the unchanged rules."""

    @abstractmethod
    def _moves_changing_value(self, position: Any, change: int) -> Iterable[Any]:
        """The options whose Grundy value is the position's value xor `change`, which isn't 0.

        They're the winning moves when `change` is the value of the position, or of a larger sum
        that the position is part of.
        """

    def grundy(self, position: Any) -> int:
        """The Grundy value of a position: the nim-sum of the Grundy values of its parts.

        >>> from nimlib import Subtraction
        >>> game = Subtraction({1, 3, 4})
        >>> game.grundy([4]), game.grundy([5]), game.grundy([4, 5])
        (2, 3, 1)
        """
        if not sprague_grundy_applies(self):
            return super().grundy(position)
        return nim_sum(self.part_values(self.normalize(position)))

    def first_wins(self, position: Any) -> bool:
        """Can the player to move force a win? Under normal play, yes unless the value is 0."""
        if not sprague_grundy_applies(self):
            return super().first_wins(position)
        return self.grundy(position) != 0

    @question("Listing the winning moves")
    def winning_moves(self, position: Any) -> list[Any]:
        """The options that are lost for the opponent. Under normal play, those of value 0."""
        if not sprague_grundy_applies(self):
            return super().winning_moves(position)
        position = self.normalize(position)
        value = self.grundy(position)
        if value == 0:
            return []
        moves = with_checkpoints(self._moves_changing_value(position, value))
        return list(dict.fromkeys(moves))  # each of them once, in order


def sprague_grundy_applies(game: ImpartialGame) -> bool:
    """Does the nim-sum of the parts' values decide this game?

    It doesn't under misère play, and it may not if a subclass has changed the rules.
    """
    return isinstance(game, SumOfParts) and not game.misere and as_proved(game)

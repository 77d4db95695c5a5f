"""Games whose positions are sums of independent parts: the Sprague–Grundy theorem at work."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.nimbers import nim_sum
from nimlib.games.theorems import as_proved


class SumOfParts(ImpartialGame):
    """The value of a position is the xor of its parts' values."""

    @abstractmethod
    def part_values(self, position: Any) -> list[int]:
        """The Grundy value of each part of a normalized position, by the rules as proved."""

    @abstractmethod
    def _moves_to_zero(self, position: Any, total: int) -> Iterable[Any]:
        """The options that change the value by the xor `total`, which is not 0.

        `total` is the value of the position, or of a larger sum that it is part of.
        """

    def grundy(self, position: Any) -> int:
        if not sprague_grundy_applies(self):
            return super().grundy(position)
        return nim_sum(self.part_values(self.normalize(position)))

    def first_wins(self, position: Any) -> bool:
        return (
            self.grundy(position) != 0
            if sprague_grundy_applies(self)
            else super().first_wins(position)
        )

    @question("Listing the winning moves")
    def winning_moves(self, position: Any) -> list[Any]:
        if not sprague_grundy_applies(self):
            return super().winning_moves(position)
        position = self.normalize(position)
        total = self.grundy(position)
        return list(
            dict.fromkeys(with_checkpoints(self._moves_to_zero(position, total) if total else ()))
        )


def sprague_grundy_applies(game: ImpartialGame) -> bool:
    """Does the xor of the parts decide this game? Not in misère play, nor under other rules."""
    return isinstance(game, SumOfParts) and not game.misere and as_proved(game)

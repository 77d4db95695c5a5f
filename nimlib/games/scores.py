"""A game with scores: two players take coins from the ends of a row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self


def margins(coins: Sequence[int]) -> list[list[int]]:
    """`margins(coins)[length][start]` is what the player to move gains on that interval.

    >>> margins([2, 9, 4, 1])[2:]
    [[7, 5, 3], [-3, 6], [4]]
    """
    table = [[0] * (len(coins) + 1)]
    for length in range(1, len(coins) + 1):
        below, starts = table[-1], range(len(coins) - length + 1)
        table.append(
            [max(coins[i] - below[i + 1], coins[i + length - 1] - below[i]) for i in starts]
        )
    return table


@dataclass(frozen=True)
class CoinRowGame:
    """A game so far. The players are 0 and 1, and a move is the index of a coin."""

    coins: tuple[int, ...]
    first: int = 0
    taken: tuple[int, ...] = ()

    @property
    def remaining(self) -> list[int]:
        return [i for i in range(len(self.coins)) if i not in self.taken]

    @property
    def moves(self) -> list[int]:
        return sorted({*self.remaining[:1], *self.remaining[-1:]})

    @property
    def turn(self) -> int:
        return (self.first + len(self.taken)) % 2

    def pile(self, player: int) -> tuple[int, ...]:
        return self.taken[player ^ self.first :: 2]

    def score(self, player: int) -> int:
        return sum(self.coins[i] for i in self.pile(player))

    def then(self, move: int) -> Self:
        return replace(self, taken=(*self.taken, move))

    def rewound_to(self, moves: int) -> Self:
        return replace(self, taken=self.taken[:moves])

    def margin(self) -> int:
        return margins([self.coins[i] for i in self.remaining])[-1][0]

    def lead(self, player: int) -> int:
        """How far ahead this player will finish, if both now play their best."""
        to_come = self.margin() if player == self.turn else -self.margin()
        return self.score(player) - self.score(1 - player) + to_come

    def best(self) -> int:
        return max(self.moves, key=lambda move: self.then(move).lead(self.turn))

    def greedy(self) -> int:
        return max(self.moves, key=self.coins.__getitem__)

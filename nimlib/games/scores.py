"""A game with scores: two players take coins from the ends of a row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self


def margins(coins: Sequence[int]) -> list[list[int]]:
    """A table of how far ahead the player to move can finish, on every run of these coins.

    The entry `[length][start]` is for the run of `length` coins that begins at `start`.

    >>> margins([2, 9, 4, 1])[2:]
    [[7, 5, 3], [-3, 6], [4]]
    """
    table = [[0] * (len(coins) + 1)]
    for length in range(1, len(coins) + 1):
        shorter, row = table[-1], []
        for start in range(len(coins) - length + 1):
            take_left = coins[start] - shorter[start + 1]
            take_right = coins[start + length - 1] - shorter[start]
            row.append(max(take_left, take_right))
        table.append(row)
    return table


@dataclass(frozen=True)
class CoinRowGame:
    """A game in progress. The players are 0 and 1, and a move is the index of the coin taken."""

    coins: tuple[int, ...]
    first: int = 0
    taken: tuple[int, ...] = ()

    @property
    def remaining(self) -> list[int]:
        """The indexes of the coins that are still in the row."""
        return [i for i in range(len(self.coins)) if i not in self.taken]

    @property
    def moves(self) -> list[int]:
        """The indexes of the coins at the two ends."""
        return sorted({*self.remaining[:1], *self.remaining[-1:]})

    @property
    def turn(self) -> int:
        return (self.first + len(self.taken)) % 2

    def pile(self, player: int) -> tuple[int, ...]:
        """The indexes of the coins that this player has taken."""
        return self.taken[0::2] if player == self.first else self.taken[1::2]

    def score(self, player: int) -> int:
        return sum(self.coins[i] for i in self.pile(player))

    def then(self, move: int) -> Self:
        """The game after one more move."""
        return replace(self, taken=(*self.taken, move))

    def rewound_to(self, moves: int) -> Self:
        """The game as it was after this many moves. A negative number counts back from now."""
        return replace(self, taken=self.taken[:moves])

    def margin(self) -> int:
        """How much more of the remaining money the player to move gets, with best play."""
        return margins([self.coins[i] for i in self.remaining])[-1][0]

    def lead(self, player: int) -> int:
        """How far ahead this player will finish, if both now play their best."""
        to_come = self.margin() if player == self.turn else -self.margin()
        return self.score(player) - self.score(1 - player) + to_come

    def best(self) -> int:
        """The move that leaves the player to move furthest ahead at the end."""
        return max(self.moves, key=lambda move: self.then(move).lead(self.turn))

    def greedy(self) -> int:
        """The move that takes the larger of the two end coins."""
        return max(self.moves, key=lambda move: self.coins[move])

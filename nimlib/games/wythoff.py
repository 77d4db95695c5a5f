"""Wythoff's game, in exact integer arithmetic."""

from collections.abc import Iterator
from itertools import chain
from math import isqrt
from typing import Any

from nimlib.games.impartial import ImpartialGame
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import brief, heap_sizes

Pair = tuple[int, int]


def times_phi(n: int) -> int:
    """The whole part of n times the golden ratio. A float first gets it wrong at 102334155."""
    return (n + isqrt(5 * n * n)) // 2


def partner(size: int) -> int:
    """The one heap that makes a losing position with a heap of this size."""
    below = times_phi(size + 1) - (size + 1)  # how many of ⌊φ⌋, ⌊2φ⌋, ... are at most `size`
    return size + below if times_phi(below) == size else below


@proved_for("options")
class Wythoff(ImpartialGame):
    """Two heaps. Take any number from one, or the same number from both.

    >>> Wythoff().winning_moves((10, 12))
    [(10, 6), (3, 5)]
    """

    def normalize(self, position: Any) -> Pair:
        heaps = heap_sizes(position)
        if len(heaps) != 2:
            raise ValueError(f"Wythoff's game has exactly two heaps, not {brief(heaps)}.")
        return heaps[0], heaps[1]

    def options(self, position: Any) -> Iterator[Pair]:
        a, b = self.normalize(position)
        return chain(
            ((a - take, b) for take in range(1, a + 1)),
            ((a, b - take) for take in range(1, b + 1)),
            ((a - take, b - take) for take in range(1, min(a, b) + 1)),
        )

    def is_move(self, before: Any, after: Any) -> bool:
        if not as_proved(self):
            return super().is_move(before, after)
        first, second = (a - b for a, b in zip(self.normalize(before), self.normalize(after)))
        return max(first, second) > 0 and min(first, second) in (0, max(first, second))

    def first_wins(self, position: Any) -> bool:
        if self.misere or not as_proved(self):
            return super().first_wins(position)
        a, b = self.normalize(position)
        return min(a, b) != times_phi(abs(a - b))

    def winning_moves(self, position: Any) -> list[Pair]:
        if self.misere or not as_proved(self):
            return super().winning_moves(position)
        a, b = self.normalize(position)
        take = min(a, b) - times_phi(abs(a - b))
        # Each row, column and diagonal holds exactly one losing position.
        candidates = [(partner(b), b), (a, partner(a)), (a - take, b - take)]
        return [(x, y) for x, y in candidates if x + y < a + b]

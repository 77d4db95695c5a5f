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
    """⌊nφ⌋, where φ is the golden ratio. It's exact, whereas floats go wrong at n = 102334155."""
    return (n + isqrt(5 * n * n)) // 2


def partner(size: int) -> int:
    """The size of the only heap that makes a P-position together with a heap of this size."""
    n = times_phi(size + 1) - (size + 1)  # how many of ⌊φ⌋, ⌊2φ⌋, ... are at most `size`
    if times_phi(n) == size:  # it's the smaller heap of the nth pair
        return size + n
    return n


@proved_for("options")
class Wythoff(ImpartialGame):
    """Wythoff's game: take any number of stones from one of two heaps, or equally many from both.

    A position is a pair of heap sizes. The P-positions are (⌊nφ⌋, ⌊nφ⌋ + n) and their mirror
    images, where φ is the golden ratio. No formula is known for the other Grundy values, so
    `grundy` has to search.

    >>> Wythoff().winning_moves((10, 12))
    [(10, 6), (3, 5)]
    """

    def normalize(self, position: Any) -> Pair:
        """The position as a tuple of two heap sizes. Anything else raises a ValueError."""
        heaps = heap_sizes(position)
        if len(heaps) != 2:
            raise ValueError(f"Wythoff's game has exactly two heaps, not {brief(heaps)}.")
        return heaps[0], heaps[1]

    def options(self, position: Any) -> Iterator[Pair]:
        """The positions left by taking from the first heap, from the second, or from both."""
        a, b = self.normalize(position)
        return chain(
            ((a - take, b) for take in range(1, a + 1)),
            ((a, b - take) for take in range(1, b + 1)),
            ((a - take, b - take) for take in range(1, min(a, b) + 1)),
        )

    def is_move(self, before: Any, after: Any) -> bool:
        """Does a single legal move lead from the position `before` to the position `after`?"""
        if not as_proved(self):
            return super().is_move(before, after)
        (a, b), (new_a, new_b) = self.normalize(before), self.normalize(after)
        fewer, more = sorted([a - new_a, b - new_b])  # the stones taken from the two heaps
        return more > 0 and fewer in (0, more)

    def first_wins(self, position: Any) -> bool:
        """Can the player to move force a win?

        By Wythoff's theorem they can, unless the smaller heap is ⌊nφ⌋, where n is the difference
        between the heaps.

        >>> Wythoff().first_wins((3, 5)), Wythoff().first_wins((4, 6))
        (False, True)
        """
        if self.misere or not as_proved(self):
            return super().first_wins(position)
        a, b = self.normalize(position)
        return min(a, b) != times_phi(abs(a - b))

    def winning_moves(self, position: Any) -> list[Pair]:
        """The P-positions that one move can reach. There are at most three."""
        if self.misere or not as_proved(self):
            return super().winning_moves(position)
        a, b = self.normalize(position)
        take = min(a, b) - times_phi(abs(a - b))
        # Each row, column and diagonal holds exactly one losing position.
        candidates = [(partner(b), b), (a, partner(a)), (a - take, b - take)]
        return [(x, y) for x, y in candidates if x + y < a + b]

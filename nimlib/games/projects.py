"""The rules of lesson 14's projects, so that they can be played before the reader writes them."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from nimlib.games.heaps import apply_cut
from nimlib.games.impartial import ImpartialGame
from nimlib.validation import Heaps, brief, heap_sizes, wholes


class MooreNim(ImpartialGame):
    """Moore's Nim: a move takes stones from one heap or from two. It's solved here by search.

    >>> MooreNim().first_wins((1, 1)), MooreNim().first_wins((1, 1, 1))
    (True, False)
    """

    def normalize(self, position: Any) -> Heaps:
        return heap_sizes(position)

    def options(self, heaps: Heaps) -> Iterator[Heaps]:
        """The positions left by taking from one heap, and then those left by taking from two."""
        heaps = self.normalize(heaps)
        for i, size in enumerate(heaps):
            yield from (apply_cut(heaps, (i, keep)) for keep in range(size))
        for i, j in combinations(range(len(heaps)), 2):
            for a, b in product(range(heaps[i]), range(heaps[j])):
                yield (*heaps[:i], a, *heaps[i + 1 : j], b, *heaps[j + 1 :])


class FibonacciNim(ImpartialGame):
    """Fibonacci Nim: there's one heap, and a move takes at most twice what the last move took.

    A position is (stones, most), where `most` is the most that the next move may take.

    >>> FibonacciNim().options((5, 2))
    [(4, 2), (3, 4)]
    """

    def normalize(self, position: Any) -> Heaps:
        pair = wholes(position, "A number of stones")
        if len(pair) != 2:
            raise ValueError(f"A position is a pair (stones, most), not {brief(position)}.")
        return pair

    def options(self, position: Heaps) -> list[Heaps]:
        """The positions that one move can reach."""
        stones, most = self.normalize(position)
        return [(stones - take, 2 * take) for take in range(1, min(stones, most) + 1)]

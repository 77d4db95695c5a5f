"""Nim: Bouton's theorem, and its misère twin."""

from collections.abc import Sequence
from functools import reduce
from operator import xor
from typing import Any

from nimlib.games.heaps import Cut, CuttingGame, after_cuts
from nimlib.games.nimbers import nim_sum
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import Heaps, whole


@proved_for("options", "cuts")
class Nim(CuttingGame):
    """Take any number of stones from one heap.

    >>> Nim().winning_moves((3, 5, 8)), Nim(misere=True).winning_moves((1, 1, 5))
    ([(3, 5, 6)], [(1, 1, 1)])
    """

    def cuts(self, size: int) -> range:
        return range(size - 1, -1, -1)

    def part_values(self, position: Heaps) -> list[int]:
        return list(position)

    def first_wins(self, position: Any) -> bool:
        if not as_proved(self):
            return super().first_wins(position)
        normal, misere = wins_normal_and_misere(self.normalize(position))
        return misere if self.misere else normal

    def winning_moves(self, position: Any) -> list[Heaps]:
        """Cut a heap to its xor with the nim-sum, wherever that makes it smaller."""
        heaps = self.normalize(position)
        if not as_proved(self):
            return super().winning_moves(heaps)
        if self.misere:
            return after_cuts(heaps, self.winning_cuts(heaps))
        total = nim_sum(heaps)
        cuts = [(i, size ^ total) for i, size in enumerate(heaps) if size ^ total < size]
        return after_cuts(heaps, cuts)

    def winning_cuts(self, position: Any) -> list[Cut]:
        heaps = self.normalize(position)
        if not as_proved(self):
            return super().winning_cuts(heaps)
        if self.misere:
            big = [index for index, size in enumerate(heaps) if size > 1]
            ones = heaps.count(1)
            if len(big) == 1:
                return [(big[0], 1 - ones % 2)]  # leave an odd number of ones
            if not big:
                return [(index, 0) for index, size in enumerate(heaps) if size and ones % 2 == 0]
        return self._cuts_to_zero(heaps, nim_sum(heaps))

    def _cuts_to_zero(self, heaps: Heaps, total: int) -> list[Cut]:
        return [(index, left) for index, size in enumerate(heaps) if (left := size ^ total) < size]

    def period(self) -> tuple[int, int]:
        if not as_proved(self):
            return super().period()
        raise ValueError("Nim has no period: a heap of n has the value n, so no value repeats.")

    def _values_to(self, n: int) -> list[int]:
        return list(range(n + 1)) if as_proved(self) else super()._values_to(n)


def wins_normal_and_misere(heaps: Sequence[int]) -> tuple[bool, bool]:
    """Does the first player win these checked heaps under normal play, and under misère play?"""
    normal = reduce(xor, heaps, 0) != 0
    return normal, normal if max(heaps, default=0) > 1 else not normal


def wins_with_head_start(heaps: Any, k: int) -> bool:
    """Does the first player win Nim, if allowed first to remove exactly k stones from one heap?"""
    heaps, k = Nim().normalize(heaps), whole(k, "The head start k")
    return nim_sum(heaps) != 0 or 0 < k <= max(heaps, default=0)

"""Nim, solved by Bouton's theorem under both normal and misère play."""

from functools import reduce
from operator import xor
from typing import Any

from nimlib.games.heaps import Cut, CuttingGame, after_cuts
from nimlib.games.nimbers import nim_sum
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import Heaps, whole


@proved_for("options", "cuts")
class Nim(CuttingGame):
    """The game of Nim: a move takes one or more stones from a single heap.

    A position is a list or tuple of heap sizes. Whoever takes the last stone wins, or with
    `misere=True`, loses. The answers come from Bouton's theorem, so heaps can be of any size.

    >>> game = Nim()
    >>> game.first_wins((3, 5, 8)), game.winning_moves((3, 5, 8))
    (True, [(3, 5, 6)])
    >>> Nim(misere=True).winning_moves((1, 1, 5))
    [(1, 1, 1)]
    """

    def cuts(self, size: int) -> range:
        """The sizes that one move can reduce a heap to: any smaller size, largest first."""
        return range(size - 1, -1, -1)

    def first_wins(self, position: Any) -> bool:
        """Can the player to move force a win? By Bouton's theorem, yes unless the nim-sum is 0.

        Misère play is the same, except when no heap has more than one stone.

        >>> Nim().first_wins((1, 2, 3)), Nim().first_wins((1, 2, 4))
        (False, True)
        """
        if not as_proved(self):  # a subclass has changed the rules, so search instead
            return super().first_wins(position)
        heaps = self.normalize(position)
        if self.misere and max(heaps, default=0) <= 1:
            return heaps.count(1) % 2 == 0
        return reduce(xor, heaps, 0) != 0

    def winning_moves(self, position: Any) -> list[Heaps]:
        """The positions that a winning move can leave.

        Under normal play, these are the options whose nim-sum is 0. To reach one, replace a heap
        by its xor with the nim-sum. That's a legal move whenever it makes the heap smaller.

        >>> Nim().winning_moves((3, 5, 7))
        [(2, 5, 7), (3, 4, 7), (3, 5, 6)]
        """
        heaps = self.normalize(position)
        if not as_proved(self):  # a subclass has changed the rules, so search instead
            return super().winning_moves(heaps)
        if self.misere:
            return after_cuts(heaps, self.winning_cuts(heaps))

        total = nim_sum(heaps)
        cuts = []
        for index, size in enumerate(heaps):
            target = size ^ total
            if target < size:
                cuts.append((index, target))
        return after_cuts(heaps, cuts)

    def winning_cuts(self, position: Any) -> list[Cut]:
        """The winning moves, each as (index of the heap, size to leave).

        Under misère play, move as in normal play while two or more heaps have over one stone.
        After that, leave an odd number of single stones.

        >>> Nim().winning_cuts((1, 1, 5)), Nim(misere=True).winning_cuts((1, 1, 5))
        ([(2, 0)], [(2, 1)])
        """
        heaps = self.normalize(position)
        if not as_proved(self):
            return super().winning_cuts(heaps)
        if self.misere:
            big_heaps = [index for index, size in enumerate(heaps) if size > 1]
            singles_are_odd = heaps.count(1) % 2 == 1
            if len(big_heaps) == 1:
                return [(big_heaps[0], 0 if singles_are_odd else 1)]
            if not big_heaps:
                if singles_are_odd:
                    return []
                return [(index, 0) for index, size in enumerate(heaps) if size == 1]
        return self._cuts_changing_value(heaps, nim_sum(heaps))

    def part_values(self, position: Heaps) -> list[int]:
        """The Grundy value of each heap, which in Nim is just its size."""
        return list(position)

    def period(self) -> tuple[int, int]:
        """Nim's Grundy values never repeat, so this raises a ValueError that says so."""
        if not as_proved(self):
            return super().period()
        raise ValueError("Nim has no period: a heap of n has the value n, so no value repeats.")

    def _cuts_changing_value(self, heaps: Heaps, change: int) -> list[Cut]:
        return [(i, target) for i, size in enumerate(heaps) if (target := size ^ change) < size]

    def _values_up_to(self, n: int) -> list[int]:
        if not as_proved(self):
            return super()._values_up_to(n)
        return list(range(n + 1))


def wins_with_head_start(heaps: Any, k: int) -> bool:
    """Does the first player win Nim, if they may remove exactly k stones from one heap beforehand?

    They don't need the head start if the nim-sum isn't 0. If it is 0, any removal changes that.
    """
    heaps, k = Nim().normalize(heaps), whole(k, "The head start k")
    return nim_sum(heaps) != 0 or 0 < k <= max(heaps, default=0)

"""Take-and-break games: the octal games, and Grundy's game."""

import re
from collections.abc import Iterator
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.games.periodic import Period, TabulatedGame
from nimlib.games.speed.breaking import breaking_values
from nimlib.games.speed.periods import last_repeat
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import Heaps, brief, heap_sizes


@proved_for("options", "leaves")
class BreakingGame(TabulatedGame):
    """A move replaces one heap by at most two. A position is the non-empty heaps, sorted."""

    _GROWTH = 1.25  # the work is quadratic, so do not overshoot by much
    _digits: tuple[int, ...]
    """The octal code, as `Octal` explains it. Digit 0 is the one before the point."""
    _equal_halves = True
    """May a heap be split into two heaps of the same size?"""

    @property
    def takes_stones(self) -> bool:
        """Does any move remove stones, rather than only splitting a heap?"""
        return len(self._digits) > 1

    @property
    def splits_freely(self) -> bool:
        """May a heap be split with no stone taken?"""
        return self._digits[0] == 4

    def normalize(self, position: Any) -> Heaps:
        """The heap sizes as a sorted tuple, without the empty heaps."""
        return tuple(sorted(size for size in heap_sizes(position) if size))

    def leaves(self, size: int) -> Iterator[Heaps]:
        """For each move in a heap of this size, the heaps that it leaves.

        >>> list(Octal("0.77").leaves(4))
        [(3,), (1, 2), (2,), (1, 1)]
        """
        for take, digit in enumerate(self._digits[: size + 1]):
            rest = size - take
            if digit & 1 and rest == 0:
                yield ()
            if digit & 2 and rest > 0:
                yield (rest,)
            if digit & 4:
                yield from ((a, rest - a) for a in range(1, self._count_splits(rest) + 1))

    def options(self, position: Any) -> Iterator[Heaps]:
        """The positions that one move can reach."""
        heaps = self.normalize(position)
        return (
            replace_heap(heaps, size, pieces)
            for size in dict.fromkeys(heaps)
            for pieces in self.leaves(size)
        )

    def _count_splits(self, size: int) -> int:
        """The number of ways to split `size` stones into two heaps, ignoring their order."""
        if self._equal_halves:
            return max(0, size) // 2
        return max(0, size - 1) // 2

    def _moves_changing_value(self, position: Heaps, change: int) -> Iterator[Heaps]:
        value_of_size = dict(zip(position, self.part_values(position)))
        for size, value in value_of_size.items():
            for pieces in with_checkpoints(self.leaves(size)):
                new_value = 0
                for piece_value in self.part_values(pieces):
                    new_value ^= piece_value
                if new_value == value ^ change:
                    yield replace_heap(position, size, pieces)

    def _extend(self, values: list[int], size: int) -> list[int]:
        return breaking_values(values, size, self._digits, self._count_splits)


def replace_heap(heaps: Heaps, size: int, pieces: Heaps) -> Heaps:
    """The sorted position in which one heap of this size has been replaced by `pieces`."""
    index = heaps.index(size)
    return tuple(sorted(heaps[:index] + heaps[index + 1 :] + tuple(filter(None, pieces))))


class Octal(BreakingGame):
    """The take-and-break game with this octal code, such as "0.77" for Kayles.

    The kth digit after the point says when a move may take k stones from a heap. It's the sum of

    - 1, if the move may take the whole heap;
    - 2, if it may leave one heap;
    - 4, if it may split what's left into two heaps.

    A 4 before the point lets a move split a heap without taking any stones. A position is a list
    or tuple of heap sizes.

    >>> kayles = Octal("0.77")
    >>> kayles.sequence(9), kayles.period()
    ([0, 1, 2, 3, 1, 4, 3, 2, 1, 4], (71, 12))
    """

    def __init__(self, code: str, misere: bool | None = None) -> None:
        super().__init__(misere)
        self._digits = _read_code(code)

    @property
    def code(self) -> str:
        """The game's octal code, such as "0.77"."""
        after_point = "".join(map(str, self._digits[1:])) or "0"
        return f"{self._digits[0]}.{after_point}"

    def _repr_arguments(self) -> list[str]:
        return [brief(self.code)]

    def _proved_period(self, values: list[int]) -> Period | None:
        # The periodicity theorem: if g(n + p) = g(n) for e <= n < 2e + p + t, where e >= 1 and
        # t is the most that a move takes, then it holds for every n >= e.
        repeat = last_repeat(values, len(values) // 2)
        if repeat is None:
            return None
        preperiod, period = repeat
        most_taken = len(self._digits) - 1
        needed = 2 * max(preperiod, 1) + 2 * period + most_taken
        return repeat if len(values) >= needed else None


def _read_code(code: Any) -> tuple[int, ...]:
    if not isinstance(code, str):
        raise ValueError(f"An octal code is text in quotes, such as '0.77', not {brief(code)}.")
    match = re.fullmatch(r"([0-9]*)[.·]([0-9]+)", code.strip())
    if not match:
        fault = "it needs a point followed by digits"
    elif match[1] not in ("", "0", "4"):
        fault = f"the digit before the point must be 0 or 4, not {brief(match[1])}"
    elif bad := re.search("[89]", match[2]):
        fault = f"its digits must be 0 to 7, not {bad[0]}"
    else:
        return int(match[1] or 0), *map(int, match[2].rstrip("0"))
    raise ValueError(f"{brief(code)} is not an octal code: {fault}. Kayles is '0.77'.")


class GrundysGame(BreakingGame):
    """Grundy's game: a move splits one heap into two heaps of different sizes.

    A position is a list or tuple of heap sizes.

    >>> GrundysGame().sequence(10)
    [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0]
    """

    _digits = (4,)
    _equal_halves = False

    def period(self) -> Period:
        """Nobody knows whether this game has a period, so this raises a ValueError that says so."""
        if not as_proved(self):
            return super().period()
        raise ValueError(
            "No period of Grundy's game is known: whether it has one is an open problem, and no "
            "limit that you could raise would settle it. sequence(n) gives its values."
        )

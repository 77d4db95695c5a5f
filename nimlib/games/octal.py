"""Take-and-break games: the octal games, and Grundy's game."""

import re
from collections.abc import Iterator
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.games import speed
from nimlib.games.periodic import Period, TabulatedGame
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import Heaps, brief, heap_sizes


@proved_for("options", "leaves")
class BreakingGame(TabulatedGame):
    """A move replaces one heap by at most two. A position is the non-empty heaps, sorted."""

    _GROWTH = 1.25  # the work is quadratic, so do not overshoot by much
    _digits: tuple[int, ...]
    """Digit k adds up what taking k stones may leave: 1 no heap, 2 one heap, 4 two heaps."""
    _equal_halves = True

    @property
    def takes_stones(self) -> bool:
        return len(self._digits) > 1

    @property
    def splits_freely(self) -> bool:
        """May a heap be split with no stone taken?"""
        return self._digits[0] == 4

    def normalize(self, position: Any) -> Heaps:
        return tuple(sorted(size for size in heap_sizes(position) if size))

    def leaves(self, size: int) -> Iterator[Heaps]:
        """The sets of heaps that one move can make of one heap."""
        for take, digit in enumerate(self._digits[: size + 1]):
            rest = size - take
            if digit & 1 and rest == 0:
                yield ()
            if digit & 2 and rest > 0:
                yield (rest,)
            if digit & 4:
                yield from ((a, rest - a) for a in range(1, self._splits(rest) + 1))

    def options(self, position: Any) -> Iterator[Heaps]:
        heaps = self.normalize(position)
        return (
            replace_heap(heaps, size, pieces)
            for size in dict.fromkeys(heaps)
            for pieces in self.leaves(size)
        )

    def _splits(self, size: int) -> int:
        return max(0, size - (not self._equal_halves)) // 2

    def _moves_to_zero(self, position: Heaps, total: int) -> Iterator[Heaps]:
        for size, value in dict(zip(position, self.part_values(position))).items():
            for pieces in with_checkpoints(self.leaves(size)):
                first, second, *_ = *self.part_values(pieces), 0, 0
                if first ^ second == value ^ total:
                    yield replace_heap(position, size, pieces)

    def _extend(self, values: list[int], size: int) -> list[int]:
        return speed.breaking_values(values, size, self._digits, self._splits)


def replace_heap(heaps: Heaps, size: int, pieces: Heaps) -> Heaps:
    index = heaps.index(size)
    return tuple(sorted(heaps[:index] + heaps[index + 1 :] + tuple(filter(None, pieces))))


class Octal(BreakingGame):
    """The take-and-break game with this octal code.

    >>> Octal("0.77").sequence(9), Octal("0.77").period()
    ([0, 1, 2, 3, 1, 4, 3, 2, 1, 4], (71, 12))
    """

    def __init__(self, code: str, misere: bool | None = None) -> None:
        super().__init__(misere)
        self._digits = _read_code(code)

    @property
    def code(self) -> str:
        return f"{self._digits[0]}.{''.join(map(str, self._digits[1:])) or 0}"

    def _arguments(self) -> list[str]:
        return [brief(self.code)]

    def _proved_period(self, values: list[int]) -> Period | None:
        # The periodicity theorem: if g(n + p) = g(n) for e <= n < 2e + p + t, where e >= 1 and
        # t is the most that a move takes, then it holds for every n >= e.
        repeat = speed.last_repeat(values, len(values) // 2)
        if repeat is None:
            return None
        needed = 2 * max(repeat[0], 1) + 2 * repeat[1] + len(self._digits) - 1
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
    """Split one heap into two heaps of different sizes.

    >>> GrundysGame().sequence(10)
    [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0]
    """

    _digits = (4,)
    _equal_halves = False

    def period(self) -> Period:
        if not as_proved(self):
            return super().period()
        raise ValueError(
            "No period of Grundy's game is known: whether it has one is an open problem, and no "
            "limit that you could raise would settle it. sequence(n) gives its values."
        )

"""A period that a list of values suggests. Nothing here is a proof."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from nimlib.validation import collection, hashable


class Guess(NamedTuple):
    """`preperiod` and `period` are None if the values suggest none."""

    preperiod: int | None
    period: int | None
    length: int
    """How many values there were."""

    def __bool__(self) -> bool:
        return self.period is not None

    def __repr__(self) -> str:
        if self.preperiod is None or self.period is None:
            return f"No guess: these {self.length:,} values show no period. A longer list may."
        times = (self.length - self.preperiod) // self.period
        return (
            f"A guess, not a proof: period {self.period:,} from index {self.preperiod:,}, "
            f"seen {times:,} times in {self.length:,} values."
        )


def guess_period(values: Iterable[Any]) -> Guess:
    """The period that explains most values, if it is seen twice and lasts for a third of the list.

    >>> guess_period([5, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0])
    A guess, not a proof: period 3 from index 1, seen 3 times in 11 values.
    """
    items = list(values) if isinstance(values, str) else collection(values, "a value")
    backwards, length = [hashable(item) for item in reversed(items)], len(items)
    matches = _matches(backwards)
    periods = [p for p in range(1, length) if matches[p] >= max(p, length / 3 - p, 2)]
    if not periods:
        return Guess(None, None, length)
    period = max(periods, key=matches.__getitem__)
    return Guess(length - period - matches[period], period, length)


def _matches(items: list[Any]) -> list[int]:
    """For each shift, for how long the shifted list agrees with the list: the Z-algorithm."""
    found, start, end = [0] * len(items), 0, 0
    for shift in range(1, len(items)):
        run = min(end - shift, found[shift - start]) if shift < end else 0
        while shift + run < len(items) and items[run] == items[shift + run]:
            run += 1
        found[shift] = run
        if shift + run > end:
            start, end = shift, shift + run
    return found

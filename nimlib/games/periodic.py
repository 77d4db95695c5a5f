"""Heap games whose values are tabulated until a period is proved."""

from abc import abstractmethod
from typing import NamedTuple

from nimlib.budget import limited, limits, refusal
from nimlib.games.heaps import HeapGame
from nimlib.games.snapshot import sealed
from nimlib.games.theorems import as_proved
from nimlib.validation import Heaps

Period = tuple[int, int]
"""(preperiod, period): from the heap `preperiod` onwards, the values repeat every `period`."""


@sealed
class _Table(NamedTuple):
    values: list[int]
    period: Period | None


class TabulatedGame(HeapGame):
    """A heap game that keeps a table of Grundy values, and extends it as larger heaps come up.

    Once the table is long enough to prove a period, that gives the value of every larger heap.
    """

    _GROWTH: float  # how many times longer each table is than the one before
    _table = _Table([], None)  # replaced whole, so an interrupt cannot leave it half made

    @abstractmethod
    def _extend(self, values: list[int], size: int) -> list[int]:
        """A new list of the first `size` Grundy values, given the `values` found so far."""

    def _proved_period(self, values: list[int]) -> Period | None:
        """The least (preperiod, period), if these values are enough to prove it."""
        return None

    @limited("Finding the period")
    def period(self) -> Period:
        """The smallest (preperiod, period) of the nim-sequence. It's proved, and never a guess.

        From the heap `preperiod` onwards, the Grundy values repeat every `period` heaps.

        >>> from nimlib import Subtraction
        >>> Subtraction({2, 4, 7}).period()
        (8, 3)
        """
        if not as_proved(self):
            return super().period()
        self._require_normal_play()
        period = self._table_for(None).period
        assert period is not None
        return period

    def part_values(self, position: Heaps) -> list[int]:
        """The Grundy value of each heap."""
        values, period = self._table_for(max(position, default=0))
        if period is None:
            return [values[size] for size in position]
        start, length = period
        return [values[n if n < start else start + (n - start) % length] for n in position]

    def _values_up_to(self, n: int) -> list[int]:
        if not as_proved(self):
            return super()._values_up_to(n)
        values, period = self._table_for(n)
        if period is None or n < len(values):
            return values[: n + 1]
        start, length = period
        # The list may hold millions of values, so change it in place rather than copying it.
        sequence = values[start : start + length] * (n // length + 1)
        sequence[:0] = values[:start]
        del sequence[n + 1 :]
        return sequence

    def _table_for(self, heap: int | None) -> _Table:
        """A table that includes `heap` or has a proved period. For None, only a period will do."""
        table = self._table
        ready = table.period is not None or (heap is not None and heap < len(table.values))
        return table if ready else self._grow(heap)

    @limited("The table of values")
    def _grow(self, heap: int | None) -> _Table:
        table = self._table
        while table.period is None and (heap is None or heap >= len(table.values)):
            known = len(table.values)
            if known > limits.table:
                raise refusal(f"No period of {self} shows in its first {known:,} values", "table")
            size = max(64, int(known * self._GROWTH))
            if heap is not None and known >= 4096 and heap < size * self._GROWTH:
                size = max(heap + 1, known + known // 8)  # near enough: go straight there
            size = min(size, limits.table + 1)
            values = self._extend(table.values, size)
            table = _Table(values, self._proved_period(values))
            vars(self)["_table"] = table
        return table

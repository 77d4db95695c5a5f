"""Heap games whose values are tabulated until a period is proved."""

from abc import abstractmethod
from typing import NamedTuple

from nimlib.budget import limited, limits, refusal
from nimlib.games.heaps import HeapGame
from nimlib.games.snapshot import sealed
from nimlib.games.theorems import as_proved
from nimlib.validation import Heaps

Period = tuple[int, int]


@sealed
class _Table(NamedTuple):
    values: list[int]
    period: Period | None


class TabulatedGame(HeapGame):
    """Beyond the table, a value is read through the period, and only through a proved one."""

    _GROWTH: float
    _table = _Table([], None)  # replaced whole, so an interrupt cannot leave it half made

    @abstractmethod
    def _extend(self, values: list[int], size: int) -> list[int]:
        """A new list of the first `size` values, of which `values` is the start."""

    def _proved_period(self, values: list[int]) -> Period | None:
        """The least (preperiod, period), if these values are enough to prove it."""
        return None

    @limited("Finding the period")
    def period(self) -> Period:
        if not as_proved(self):
            return super().period()
        self._require_normal_play()
        period = self._reach(None).period
        assert period is not None
        return period

    def part_values(self, position: Heaps) -> list[int]:
        values, period = self._reach(max(position, default=0))
        if period is None:
            return [values[size] for size in position]
        start, length = period
        return [values[n if n < start else start + (n - start) % length] for n in position]

    def _values_to(self, n: int) -> list[int]:
        if not as_proved(self):
            return super()._values_to(n)
        values, period = self._reach(n)
        if period is None or n < len(values):
            return values[: n + 1]
        start, length = period
        tiled = values[start : start + length] * (n // length + 1)
        tiled[:0] = values[:start]
        del tiled[n + 1 :]
        return tiled

    def _reach(self, heap: int | None) -> _Table:
        """A table that holds `heap`, if one is given, or else has a proved period."""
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
            table = vars(self)["_table"] = _Table(values, self._proved_period(values))
        return table

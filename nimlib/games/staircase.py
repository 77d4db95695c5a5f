"""Staircase Nim: Nim on the odd steps."""

from collections.abc import Iterator
from typing import Any

from nimlib.games.sprague_grundy import SumOfParts
from nimlib.games.theorems import proved_for
from nimlib.validation import Heaps, wholes


@proved_for("options")
class Staircase(SumOfParts):
    """Staircase Nim: a move slides any number of stones from one step to the step below.

    A position lists the stones on each step, starting with step 0, the ground. The game is
    equivalent to Nim played on the odd-numbered steps.

    >>> Staircase().winning_moves((0, 1, 2, 3))
    [(0, 3, 0, 3), (0, 1, 4, 1)]
    """

    def normalize(self, position: Any) -> Heaps:
        """The numbers of stones as a tuple. Anything but whole numbers raises a ValueError."""
        return wholes(position, "A number of stones")

    def options(self, position: Any) -> Iterator[Heaps]:
        """The positions that one move can reach."""
        steps = self.normalize(position)
        return (
            slide(steps, step, count)
            for step in range(1, len(steps))
            for count in range(1, steps[step] + 1)
        )

    def part_values(self, position: Heaps) -> list[int]:
        """The stones on the odd-numbered steps, which act as Nim heaps."""
        return list(position[1::2])

    def _moves_changing_value(self, position: Heaps, change: int) -> Iterator[Heaps]:
        for step in range(1, len(position), 2):
            stones = position[step]
            wanted = stones ^ change
            if wanted < stones:
                yield slide(position, step, stones - wanted)
            elif step + 1 < len(position) and wanted - stones <= position[step + 1]:
                yield slide(position, step + 1, wanted - stones)  # top it up from the step above


def slide(steps: Heaps, step: int, count: int) -> Heaps:
    """The position after moving `count` stones from `step` to the step below it."""
    return (*steps[: step - 1], steps[step - 1] + count, steps[step] - count, *steps[step + 1 :])

"""Staircase Nim: Nim on the odd steps."""

from collections.abc import Iterator
from typing import Any

from nimlib.games.sprague_grundy import SumOfParts
from nimlib.games.theorems import proved_for
from nimlib.validation import Heaps, wholes


@proved_for("options")
class Staircase(SumOfParts):
    """Move any number of stones from one step to the step below. Step 0 is the ground.

    >>> Staircase().winning_moves((0, 1, 2, 3))
    [(0, 3, 0, 3), (0, 1, 4, 1)]
    """

    def normalize(self, position: Any) -> Heaps:
        return wholes(position, "A number of stones")

    def options(self, position: Any) -> Iterator[Heaps]:
        steps = self.normalize(position)
        return (
            slide(steps, step, count)
            for step in range(1, len(steps))
            for count in range(1, steps[step] + 1)
        )

    def part_values(self, position: Heaps) -> list[int]:
        return list(position[1::2])

    def _moves_to_zero(self, position: Heaps, total: int) -> Iterator[Heaps]:
        for step in range(1, len(position), 2):
            change = (position[step] ^ total) - position[step]
            if change < 0:
                yield slide(position, step, -change)
            elif step + 1 < len(position) and change <= position[step + 1]:
                yield slide(position, step + 1, change)


def slide(steps: Heaps, step: int, count: int) -> Heaps:
    return (*steps[: step - 1], steps[step - 1] + count, steps[step] - count, *steps[step + 1 :])

"""The one solver: exhaustive search, without recursion and within the limits."""

from collections.abc import Callable, Generator, Iterable
from itertools import count
from typing import Any, TypeVar

from nimlib.budget import LimitError, checkpoint, limited, limits, refusal
from nimlib.validation import brief

V = TypeVar("V")
Steps = Generator[Any, V, V]


class CycleError(ValueError):
    """Play can return to an earlier position. `cycle` lists the loop, first position last too."""

    def __init__(self, cycle: list[Any]) -> None:
        self.cycle = cycle
        shown = [brief(position) for position in cycle[:12]]
        if len(cycle) > 12:
            shown += [f"… ({len(cycle) - 1} moves in all)", brief(cycle[-1])]
        self.shown = " → ".join(shown)
        super().__init__(
            f"This game has a cycle, so play may never end: {self.shown}. "
            "If the rules mean to allow that, ask for the outcome, which may be a draw."
        )


@limited("The search")
def solve(
    start: Any, evaluate: Callable[[Any], Steps[V]], known: dict[Any, V], playing: bool = False
) -> V:
    """The value of `start`.

    `evaluate(position)` is written like a recursive function, except that it *yields* each
    position whose value it needs, and is sent that value, which must not be None. Values are kept
    in `known`. With `playing`, each step is a move, so a refusal can show the line of play.
    """
    if start in known:
        return known[start]
    if len(known) > limits.positions:
        known.clear()
    before, steps = len(known), evaluate(start)
    path = {start: steps}  # the positions in progress, in order: a stack with quick look-up
    value: Any = None
    try:
        for step in count():
            if step % 16 == 0 or value is None:  # look at the clock for each new position
                checkpoint()
            try:
                needed = steps.send(value)
            except StopIteration as finished:
                value = known[path.popitem()[0]] = finished.value
                if not path:
                    checkpoint()  # the last step may have been one that had to be stopped
                    break
                steps = next(reversed(path.values()))
                continue
            if (value := known.get(needed)) is not None:
                continue
            if needed in path:
                line = list(path)
                raise CycleError([*line[line.index(needed) :], needed])
            if len(known) - before + len(path) >= limits.positions:
                raise refusal("This game is endless, or too big to search", "positions")
            steps = path[needed] = evaluate(needed)
    except BaseException as error:
        while len(known) > before:  # give the memory back
            known.popitem()
        if playing and isinstance(error, LimitError) and error.limit and len(path) > 20:
            raise refusal(f"{error.reason}. {_endless(list(path))}", error.limit) from None
        raise
    finally:
        path.clear()  # a notebook keeps the last traceback, and this frame with it
    return known[start]


def values_of(positions: Iterable[Any]) -> Generator[Any, Any, list[Any]]:
    """For `evaluate`, in place of a list of recursive calls: `yield from values_of(options)`."""
    values = []
    for position in positions:
        values.append((yield position))
    return values


def _endless(line: list[Any]) -> str:
    """The start of a line of play, the place where it first goes below zero, and its end."""
    parts = (position if isinstance(position, tuple) else (position,) for position in line)
    below = (any(isinstance(n, int) and n < 0 for n in numbers) for numbers in parts)
    turn = next((index for index, negative in enumerate(below) if negative), 0)
    kept = sorted({0, 1, 2, *range(max(turn - 1, 0), min(turn + 3, len(line))), len(line) - 1})
    shown = ", ".join("…, " * (i > 0 and i - 1 not in kept) + brief(line[i]) for i in kept)
    return (
        f"One line of play goes {shown}. If it should have ended sooner, a bound is missing from "
        "`options`. The search stopped there"
    )

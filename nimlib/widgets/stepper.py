"""The state behind `Stepper`, which fills in a subtraction game's table one heap at a time."""

from dataclasses import dataclass, replace
from typing import Any, Self

from nimlib.games.subtraction import Subtraction
from nimlib.parsing import parse_moves
from nimlib.validation import whole
from nimlib.views.derivation import derivation
from nimlib.views.figure import Figure
from nimlib.widgets.session import Control, State

LARGEST_MOVE = 40
_HEAPS_ON_A_SLIDE = 10
"""The table has no end, so a deck fills in this many heaps and then moves on."""


@dataclass(frozen=True)
class Stepping(State):
    game: Subtraction
    at: int
    """The number of steps taken. Each heap takes two: its options, and then its value."""
    outcomes: bool
    first: int
    """The step that it opened at."""

    @classmethod
    def start(cls, moves: Any, heap: int = 0, outcomes: bool = False) -> Self:
        game = Subtraction(parse_moves(moves) if isinstance(moves, str) else moves)
        if game.moves[-1] > LARGEST_MOVE:
            raise ValueError(
                f"The stepper draws moves of up to {LARGEST_MOVE} stones. For larger ones, use "
                "Subtraction(moves).sequence(n)."
            )
        first = 2 * whole(heap, "The first heap shown")
        return cls(game, first, outcomes, first)

    def step(self, action: str, value: Any = None) -> Self:
        if action == "moves":
            return self.start(value, 0, self.outcomes)
        steps = {"restart": -self.at, "back": -1, "next": 1, "five": 10}[action]
        return replace(self, at=max(0, self.at + steps))

    def steps_left(self) -> tuple[int, int]:
        last = self.first + 2 * _HEAPS_ON_A_SLIDE - 1
        return max(0, self.at - self.first), max(0, last - self.at)

    def controls(self) -> list[list[Control]]:
        typed = " ".join(map(str, self.game.moves))
        row = [
            Control("button", "back", "Back"),
            Control("button", "next", "Next", primary=True),
            Control("button", "five", "Five heaps on"),
            Control("button", "restart", "Restart"),
            Control("text", "moves", "Moves", typed, example="1 3 4, then Enter", setting=True),
        ]
        return [row]

    def drawing(self) -> Figure:
        heap = self.at // 2
        revealed = self.at % 2 == 1
        return derivation(self.game, heap, revealed, self.outcomes)

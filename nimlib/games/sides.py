"""Positions in which Left and Right have different moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple, Self

from nimlib.budget import with_checkpoints
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.partizan import Game, canonical
from nimlib.games.search import CycleError, Steps, solve, values_of
from nimlib.games.theorems import as_proved
from nimlib.validation import one_of

SIDES = ("Left", "Right")


class PartizanPosition(ABC):
    """What all partizan positions share. For a game of your own, subclass `PartizanGame`."""

    _is_a_position = True  # so its rules are in its class, and search results are kept there too

    @abstractmethod
    def _moves(self, side: str) -> Iterator[Self]:
        """This side's options, one at a time."""

    def _proved_value(self) -> Game:
        """The value, by any theorems that this family of games has."""
        return self._searched_value()

    def _searched_value(self) -> Game:
        return solve(self, _value_from_options, {})

    @question("Listing the moves")
    def options(self, side: str) -> list[Self]:
        """The positions that one side, "Left" or "Right", can reach in one move.

        >>> from nimlib import Domineering
        >>> Domineering("..|.#").options("Left")
        [Domineering('#.|##')]
        """
        return list(with_checkpoints(self._moves(one_of(side, SIDES, "The side"))))

    @question("Working out this value", recurses=True)
    def value(self) -> Game:
        """The position's value, as a `Game`: {values of Left's options | values of Right's}.

        >>> from nimlib import Domineering
        >>> Domineering("..").value(), Domineering("..|..").value().outcome
        (-1, 'first')
        """
        self._require_normal_play()
        if as_proved(self):
            return self._proved_value()
        with without_cycles():
            return self._searched_value()

    def _require_normal_play(self) -> None:
        if getattr(self, "misere", False) or getattr(self, "misère", False):
            raise ValueError(
                f"{type(self).__name__} asks for misère play, but a partizan game can be valued "
                "and played only under normal play, where the last move wins. Remove "
                "`misere = True`, or write it as an ImpartialGame whose position says whose turn "
                "it is."
            )

    @property
    def _summands(self) -> tuple[Any, ...]:
        """The parts, if it is a sum. Any of them may be of a class that has since been changed."""
        return tuple(vars(self).get("parts", ()))

    def _with(self, **fields: Any) -> Self:
        """A position of the same class, so that a subclass keeps its rules after a move."""
        position_after = copy(self)
        vars(position_after).update(fields)
        return position_after


@contextmanager
def without_cycles() -> Iterator[None]:
    """Reword any CycleError from inside, to explain why a partizan game has to end."""
    try:
        yield
    except CycleError as cycle:
        cycle.args = (
            f"This game has a cycle: {cycle.shown}. A game has a value only if every sequence of "
            "moves comes to an end, even when one player makes them all.",
        )
        raise


def _value_from_options(position: PartizanPosition) -> Steps[Game]:
    left = yield from values_of(position.options("Left"))
    right = yield from values_of(position.options("Right"))
    return canonical(left, right)


class Turn(NamedTuple):
    """A partizan position, and the side that is to move in it."""

    position: Any
    side: str

    def to(self, position: PartizanPosition) -> "Turn":
        """The other side's turn, after a move to `position`."""
        return Turn(position, "Right" if self.side == "Left" else "Left")


class Alternating(ImpartialGame):
    """A partizan game as an impartial one, whose positions are `Turn`s that say who is to move."""

    def options(self, turn: Turn) -> Iterator[Turn]:
        moves = turn.position._moves if as_proved(turn.position) else turn.position.options
        return map(turn.to, moves(turn.side))

    def first_wins(self, position: Turn) -> bool:
        if self.misere:
            return super().first_wins(position)
        return position.position.value().outcome in (position.side, "first")

"""A partizan game defined by its rules alone, with clear errors for common mistakes in them."""

from collections.abc import Iterable, Iterator
from inspect import isfunction, signature
from typing import Any, NoReturn, Self

from nimlib.budget import LimitError, refusal, with_checkpoints
from nimlib.games.memory import ask, with_results
from nimlib.games.partizan import Game, canonical
from nimlib.games.search import Steps, solve, values_of
from nimlib.games.sides import PartizanPosition
from nimlib.validation import brief, hashable

_METHOD = "def moves(self, position, side):"
_NOTHING: Any = object()


class PartizanGame(PartizanPosition):
    """A game in which Left and Right have different moves. Subclass it, and write `moves`.

    `moves` works on plain data, such as a number or a string. Call your class with such data to
    get a position, which has `options(side)` and `value()`, and keeps the data as `state`.

    >>> class Uneven(PartizanGame):
    ...     def moves(self, n, side):
    ...         take = 1 if side == "Left" else 2
    ...         return [n - take] if n >= take else []
    >>> Uneven(2).options("Left"), Uneven(2).value(), Uneven(2).state
    ([Uneven(1)], {1|0}, 2)
    """

    state: Any
    """The data that it was made from, with lists and sets as tuples and frozensets."""
    _never_changes = True

    def __init_subclass__(cls) -> None:
        for name in "__init__", "__eq__", "__hash__", "options":
            if name in vars(cls):
                raise ValueError(
                    f"Leave {name} out of {cls.__name__}: it is written for you. The class needs "
                    f"only the method `{_METHOD}`, which is given the data of a position."
                )
        if isfunction(moves := vars(cls).get("moves")) and not _takes_position_and_side(moves):
            raise ValueError(
                f"In {cls.__name__}, the method must begin `{_METHOD}`, with its three arguments "
                f"in that order; not moves{signature(moves)}."
            )

    def __init__(self, state: Any = _NOTHING, *more: Any) -> None:
        name = type(self).__name__
        if type(self).moves is PartizanGame.moves:
            raise ValueError(f"{name} has no rules. Subclass PartizanGame, and write `{_METHOD}`.")
        if state is _NOTHING or more:
            raise ValueError(
                f"{name}(...) makes a position from one piece of data, as in {name}(5) or "
                f"{name}('BRB'). Put several pieces in a tuple: {name}((3, 4))."
            )
        vars(self)["state"] = hashable(state)

    def moves(self, position: Any, side: str) -> Iterable[Any]:
        """The data of each position that "Left" or "Right" can reach from this one."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.state == other.state

    def __hash__(self) -> int:
        return hash(self.state)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.state!r})"

    def __add__(self, other: object) -> NoReturn:
        raise ValueError(
            "Positions cannot be added with +. Write Sum(a, b) to play them side by side, or "
            "a.value() + b.value() to add their values."
        )

    def __setattr__(self, name: str, value: Any) -> None:
        raise ValueError(
            f"A position never changes, so its {name} cannot be set. Use a plain variable, or "
            f"make a new position with {type(self).__name__}(...)."
        )

    def _with(self, **fields: Any) -> Self:
        # `copy` would store `__slotnames__` in the class, which looks like a change of rules.
        position = object.__new__(type(self))
        vars(position).update(vars(self), **fields)
        return position

    def _moves(self, side: str) -> Iterator[Self]:
        options = ask(self, lambda: self._checked_moves(side))
        return (self._with(state=state) for state in options)

    def _checked_moves(self, side: str) -> list[Any]:
        """The same as `moves`, but hashable, without repeats, and with clear errors."""
        try:
            found = self.moves(self.state, side)
            if isinstance(found, Iterable) and not _is_one_position(found, self.state):
                states = (self._state_of(option, side) for option in with_checkpoints(found))
                return list(dict.fromkeys(states))
        except Exception as error:
            if not isinstance(error, ValueError):
                error.add_note(f"This happened in {self._call_text(side)}.")
            if isinstance(error, TypeError | AttributeError) and _is_about_lists(error):
                raise ValueError(
                    f"{self._call_text(side)} failed: {error}. A position arrives as a tuple or "
                    "frozenset, even if you gave a list or set. To work on a list, start with a "
                    "line such as: position = list(position)"
                ) from error
            raise
        raise ValueError(
            f"{self._call_text(side)} returned {brief(found)}. It must return a list of the "
            "positions that one move can reach: an empty list if there are none."
        )

    def _state_of(self, option: Any, side: str) -> Any:
        if type(option) is type(self):
            return option.state
        if option is None or isinstance(option, PartizanPosition):
            raise ValueError(
                f"{self._call_text(side)} gave {brief(option)} as an option. Each must be the "
                f"data of a position of {type(self).__name__}, like {brief(self.state)}."
            )
        return hashable(option)

    def _call_text(self, side: str) -> str:
        return f"moves({brief(self.state)}, {side!r})"

    def _searched_value(self) -> Game:
        def value(state: Any) -> Steps[Game]:
            position = self._with(state=state)
            left = yield from values_of(position._checked_moves("Left"))
            right = yield from values_of(position._checked_moves("Right"))
            return canonical(left, right)

        def search(known: dict[Any, Game]) -> Game:
            return solve(self.state, value, known, steps_are_moves=True)

        try:
            return with_results(self, "value", [self.state], search)
        except LimitError as error:
            if "`options`" not in error.reason:
                raise
            raise refusal(error.reason.replace("`options`", "`moves`"), error.limit) from None


def _takes_position_and_side(moves: Any) -> bool:
    try:
        given = signature(moves).bind("self", "position", "side").arguments
    except TypeError:
        return False
    return given.get("side") not in ("self", "position")


def _is_one_position(found: Any, state: Any) -> bool:
    """Did `moves` return a single position, when it should have returned a list of them?

    It did if it returned text, or a tuple of numbers as long as the position itself.
    """
    if isinstance(found, tuple) and isinstance(state, tuple) and len(found) == len(state) > 0:
        return all(isinstance(item, int) for item in found + state)
    return isinstance(found, str | bytes)


def _is_about_lists(error: Exception) -> bool:
    """Did this error come from treating a position's tuple or frozenset as a list or set?"""
    kinds = "'tuple'", "'frozenset'", "'FrozenList'"
    faults = "object does not support item", "object doesn't support item", "object has no attr"
    starts = [f"{kind} {fault}" for kind in kinds for fault in faults]
    starts += ["can only concatenate list", "can only concatenate tuple"]
    return str(error).startswith(tuple(starts))

"""Defining a class again makes a new class, and Python leaves old objects with the old one.

The line that made the game often shares a cell with the old class. Running it there would bring the
old rules back, so all the advice here is to run it in a new cell.
"""

import sys
import warnings
from contextlib import suppress
from types import FunctionType
from typing import Any


class OldClassWarning(UserWarning):
    """A game was asked a question, but its class has since been defined again."""


class Reminder:
    """Warns about an old game once in each cell of a notebook, however often it's asked."""

    def __init__(self) -> None:
        self._last: tuple[Any, Any] = None, None

    def warn_if_superseded(self, game: Any) -> None:
        kind = game if isinstance(game, type) else type(game)
        if (latest := _latest(kind)) is kind:
            return
        if (cell := _last_cell()) is self._last[0] and latest is self._last[1]:
            return
        if _differ(kind, latest):
            self._last = cell, latest
            advice = (
                f"To use the new rules, copy the line that calls {kind.__name__}(...) into a new "
                "cell, without the old class, and run it there. Then run this cell again."
            )
            warnings.warn_explicit(f"{_changed(kind)} {advice}", OldClassWarning, "nimlib", 0)


def board_notice(game: Any) -> str:
    """What to tell someone whose board has a game of a class that they have since changed."""
    kind = type(game)
    if not _differ(kind, _latest(kind)):
        return next(filter(None, map(board_notice, getattr(game, "_summands", ()))), "")
    return (
        f"{_changed(kind)} For a board with the new rules, copy the lines that make the game and "
        "this board into a new cell, and run them there. Don't copy the old class."
    )


def _changed(kind: type) -> str:
    return f"The class {kind.__name__} has been changed, and this game was made from the old one."


def _latest(kind: type) -> Any:
    return getattr(sys.modules.get(kind.__module__), kind.__qualname__, kind)


def _differ(kind: type, latest: Any) -> bool:
    if latest is kind or not isinstance(latest, type):
        return False
    with suppress(ValueError):  # from comparing numpy arrays
        return _body(latest) != _body(kind)
    return True


def _body(kind: type) -> list[Any]:
    body: list[Any] = [*kind.__bases__]
    for name, member in vars(kind).items():
        if isinstance(member, FunctionType):
            body += name, member.__code__, member.__defaults__, member.__kwdefaults__
        elif not name.startswith("__") and name != "_abc_impl":
            body += name, member
    return body


def _last_cell() -> object:
    shell = getattr(sys.modules.get("IPython.core.interactiveshell"), "InteractiveShell", None)
    return shell.instance().last_execution_result if shell and shell.initialized() else None

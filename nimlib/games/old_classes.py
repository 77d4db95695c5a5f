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
        # The cell in which we last gave a warning, and the newest class at that time.
        self._warned_in: object = None
        self._warned_of: object = None

    def warn_if_superseded(self, game: Any) -> None:
        kind = game if isinstance(game, type) else type(game)
        latest = _latest(kind)
        if latest is kind:
            return
        cell = _last_cell()
        if cell is self._warned_in and latest is self._warned_of:
            return
        if _differ(kind, latest):
            self._warned_in, self._warned_of = cell, latest
            advice = (
                f"To use the new rules, copy the line that calls {kind.__name__}(...) into a new "
                "cell, without the old class, and run it there. Then run this cell again."
            )
            message = f"{_what_changed(kind)} {advice}"
            warnings.warn_explicit(message, OldClassWarning, "nimlib", 0)


def board_notice(game: Any) -> str:
    """What to tell someone whose board has a game of a class that they have since changed."""
    kind = type(game)
    if not _differ(kind, _latest(kind)):
        for part in getattr(game, "_summands", ()):
            if notice := board_notice(part):
                return notice
        return ""
    return (
        f"{_what_changed(kind)} For a board with the new rules, copy the lines that make the "
        "game and this board into a new cell, and run them there. Don't copy the old class."
    )


def _what_changed(kind: type) -> str:
    return f"The class {kind.__name__} has been changed, and this game was made from the old one."


def _latest(kind: type) -> Any:
    """Whatever this class's name now refers to."""
    return getattr(sys.modules.get(kind.__module__), kind.__qualname__, kind)


def _differ(kind: type, latest: Any) -> bool:
    """Is `latest` a class whose definition really differs, and not just the same cell run again?"""
    if latest is kind or not isinstance(latest, type):
        return False
    with suppress(ValueError):  # from comparing numpy arrays
        return _body(latest) != _body(kind)
    return True


def _body(kind: type) -> list[Any]:
    """The class's bases, code and attributes, in a form that can be compared."""
    body: list[Any] = [*kind.__bases__]
    for name, member in vars(kind).items():
        if isinstance(member, FunctionType):
            body += name, member.__code__, member.__defaults__, member.__kwdefaults__
        elif not name.startswith("__") and name != "_abc_impl":
            body += name, member
    return body


def _last_cell() -> object:
    """An object that changes each time a cell is run, or None outside IPython."""
    module = sys.modules.get("IPython.core.interactiveshell")
    shell = getattr(module, "InteractiveShell", None)
    if shell is None or not shell.initialized():
        return None
    return shell.instance().last_execution_result

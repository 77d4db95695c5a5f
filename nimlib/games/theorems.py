"""A theorem is a shortcut for the exact rules that it was proved for. Other rules are searched."""

from collections.abc import Callable
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


def proved_for(*rules: str) -> Callable[[C], C]:
    """Record which attributes of a class are its rules, as they are when it is defined."""

    def record(family: C) -> C:
        family._proved = {name: getattr(family, name) for name in rules}  # type: ignore[attr-defined]
        return family

    return record


def as_proved(game: Any) -> bool:
    """Does `game` have theorems, and rules that no subclass or assignment has changed?"""
    kind, own = type(game), vars(game)
    rules = getattr(kind, "_proved", {})
    for name, rule in rules.items():
        if name in own or getattr(kind, name) is not rule:
            return False
    return bool(rules)


def plays_as(game: Any, family: type) -> bool:
    return isinstance(game, family) and as_proved(game)

"""A theorem is a shortcut for the exact rules that it was proved for. Other rules are searched.

A learner may subclass `Nim` and change its `options`, and then Bouton's theorem no longer holds.
So a class lists its rules with `@proved_for`, and each shortcut first asks `as_proved(self)`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


def proved_for(*rules: str) -> Callable[[C], C]:
    """A class decorator that names the methods and attributes that its theorems depend on."""

    def record(family: C) -> C:
        family._proved = {name: getattr(family, name) for name in rules}  # type: ignore[attr-defined]
        return family

    return record


def as_proved(game: Any) -> bool:
    """Are the game's rules still the ones that its theorems were proved for?

    They aren't if a subclass or an assignment has replaced one, or if the game has no theorems.
    """
    game_class, own_attributes = type(game), vars(game)
    rules = getattr(game_class, "_proved", {})
    for name, rule in rules.items():
        if name in own_attributes or getattr(game_class, name) is not rule:
            return False
    return bool(rules)


def plays_as(game: Any, family: type) -> bool:
    """Is the game an instance of `family`, with its rules unchanged?"""
    return isinstance(game, family) and as_proved(game)

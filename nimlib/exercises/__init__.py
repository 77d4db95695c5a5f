"""The checked exercises. The lessons state them, and a file for each lesson has the rest."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from nimlib.checking.exercise import Exercise
from nimlib.validation import brief


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise by its name, in the order of the course."""
    lessons = sorted(found.name for found in iter_modules(__path__) if found.name[:6] == "lesson")
    modules = (import_module(f"{__name__}.{lesson}") for lesson in lessons)
    return {item.name: item for module in modules for item in module.EXERCISES}


def exercise(name: str) -> Exercise:
    """The exercise of this name, with its `check(answer)`, `hint()` and `solution()`.

    >>> exercise("nim-sum").check(sum).status
    'wrong'
    """
    if isinstance(name, str) and name in catalogue():
        return catalogue()[name]
    near = get_close_matches(name, catalogue(), cutoff=0.5) if isinstance(name, str) else []
    advice = (
        f"Did you mean {' or '.join(map(repr, near))}?" if near else "Each lesson names its own."
    )
    raise ValueError(f"There is no exercise called {brief(name)}. {advice}")

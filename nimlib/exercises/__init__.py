"""The checked exercises. The lessons state them, and a file for each lesson has the rest."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from nimlib.checking.exercise import Exercise
from nimlib.validation import brief

_DEFINED: dict[str, Exercise] = {}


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
    known = catalogue() | _DEFINED
    if isinstance(name, str) and name in known:
        return known[name]
    near = get_close_matches(name, known, cutoff=0.5) if isinstance(name, str) else []
    advice = f" Did you mean {' or '.join(map(repr, near))}?" * bool(near)
    raise ValueError(
        f"There is no exercise called {brief(name)}.{advice} "
        "If it is a teacher's own, first run the cell that defines or imports it."
    )


def define_exercise(
    name: str,
    model: Callable[..., Any],
    cases: Iterable[Any],
    hints: Iterable[str] = (),
    why: str = "",
    *,
    solution: bool | str | None = None,
    seconds: float | None = None,
    accept: Callable[..., Any] | None = None,
) -> Exercise:
    """Set an exercise that asks for a function like `model`. `exercise(name)` then finds it.

    `cases`, `seconds` and `accept` are as for `counterexample`. The model is offered under each
    result if there is a `why` to explain it, unless `solution` says otherwise: True, False, or
    other code to show.

    >>> define_exercise("double", model=lambda n: 2 * n, cases=range(9)).check(lambda n: n * n)
    ✗ Not yet. `f(1)` returned `1`, but the right answer is `2`...
    """
    from nimlib.checking.own import own_exercise

    if isinstance(name, str) and name in catalogue():
        raise ValueError(f"The course has an exercise called {brief(name)}. Choose another name.")
    _DEFINED[name] = own_exercise(name, model, cases, hints, why, solution, seconds, accept)
    return _DEFINED[name]

"""Exercises and predictions. The lessons state them, and a file for each lesson has the rest.

Each of those files has the lists `EXERCISES` and `PREDICTIONS`.
"""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from nimlib.checking.exercise import Exercise
from nimlib.checking.predictions import Prediction
from nimlib.validation import brief

_DEFINED: dict[str, Exercise] = {}


@cache
def listed(kind: str) -> list[Any]:
    """All that the lessons' files have in the list of this name, in the order of the course."""
    lessons = sorted(found.name for found in iter_modules(__path__) if found.name[:6] == "lesson")
    modules = (import_module(f"{__name__}.{lesson}") for lesson in lessons)
    return [item for module in modules for item in getattr(module, kind, ())]


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise by its name."""
    return {item.name: item for item in listed("EXERCISES")}


def predict(name: str) -> Prediction:
    """The choices for one of the lessons' questions. A click on one is answered, with why."""
    known: dict[str, Prediction] = {item.name: item for item in listed("PREDICTIONS")}
    if isinstance(name, str) and name in known:
        return known[name]
    raise ValueError(
        f"There is no prediction called {brief(name)}.{_did_you_mean(name, known)} "
        "Leave the name in this cell as it was: to answer, click one of the choices below it."
    )


def _did_you_mean(name: object, known: Iterable[str]) -> str:
    near = get_close_matches(name.lower(), known, cutoff=0.75) if isinstance(name, str) else []
    if not near:
        return ""
    return f" Did you mean {' or '.join(map(repr, near))}?"


def exercise(name: str) -> Exercise:
    """The exercise of this name, with its `check(answer)`, `hint()` and `solution()`.

    >>> exercise("nim-sum").check(sum).status
    'wrong'
    """
    known = catalogue() | _DEFINED
    if isinstance(name, str) and name in known:
        return known[name]
    raise ValueError(
        f"There is no exercise called {brief(name)}. If this cell comes from an earlier edition "
        "of the course, that exercise has since been dropped: your answer is still yours to keep, "
        "and you can delete the line that checks it. If it's a teacher's own exercise, first run "
        f"the cell that defines or imports it.{_did_you_mean(name, known)}"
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

"""The inputs on which `nim-course judge` tries someone's program: those of the exercises."""

from collections.abc import Callable
from random import Random
from typing import Any

from nimlib.checking.commands import as_text
from nimlib.checking.counterexamples import Counterexample, try_program
from nimlib.checking.program import Program
from nimlib.course.exercises import exercise
from nimlib.course.exercises.lesson07 import batches
from nimlib.judges import judge
from nimlib.parsing import KEYBOARD

PROBLEMS: dict[str, tuple[str, Callable[..., str]]] = {
    "head-start": ("head-start", lambda heaps, k: as_text((len(heaps), k), heaps)),
    "one-heap": ("one-heap", lambda x, moves: as_text((x, len(moves)), moves)),
    # The next exercise has the same sizes but, like the contest, always has a heap.
    "many-heaps": ("many-heaps-move", lambda h, moves: as_text((len(h), len(moves)), moves, h)),
    "misere": ("batch-judge", as_text),
}
"""For each judge: its exercise, and one of that exercise's cases as a contest would lay it out."""


def try_on(
    name: str, program: Any, seconds: float | None, text: str | None = None
) -> Counterexample:
    """The smallest input that the program gets wrong; or with `text`, only that input."""
    task, stdin = exercise(PROBLEMS[name][0]), PROBLEMS[name][1]
    assert isinstance(task, Program)
    if text is not None:
        right = as_text(*judge(name, text))
        plain = as_text(*text.translate(KEYBOARD).splitlines())
        return try_program(program, lambda _: right, as_text, [(plain,)], seconds=seconds)
    large = batches if name == "misere" else task.large  # a contest does not space its input oddly
    return try_program(
        program,
        lambda *case: as_text(*judge(name, stdin(*case))),
        stdin,
        task.small(),
        large(Random(task.name)),
        task.smaller_cases,
        seconds=seconds,
    )

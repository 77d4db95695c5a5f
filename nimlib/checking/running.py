"""Calling a learner's function, whatever it does."""

import ast
import inspect
import io
import textwrap
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import wraps
from typing import Any, NamedTuple

from nimlib.budget import Budget

_ON_TUPLES = "_nimlib_on_tuples"


class Outcome(NamedTuple):
    value: Any
    error: BaseException | None
    printed: bool


class _Sink(io.TextIOBase):
    """Thousands of calls may each print, so the output is noted and dropped."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def attempt(function: Callable[..., Any], case: tuple[Any, ...], seconds: float) -> Outcome:
    """Call `function` on fresh lists. If it cannot take lists, it gets tuples."""
    outcome = _call(function, as_lists(case), seconds)
    if isinstance(outcome.error, TypeError):
        second = _call(function, case, seconds)
        wanted_tuples = "unhashable" in str(outcome.error) or '"tuple"' in str(outcome.error)
        if second.error is None or wanted_tuples:
            return second
    return outcome


def on_tuples(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, given a tuple wherever it would have been given a list."""

    @wraps(function)
    def call(*case: Any) -> Any:
        return function(*(tuple(part) if isinstance(part, list) else part for part in case))

    call.__dict__[_ON_TUPLES] = True
    return call


def as_given(function: Callable[..., Any], case: tuple[Any, ...]) -> tuple[Any, ...]:
    return case if hasattr(function, _ON_TUPLES) else as_lists(case)


def as_lists(case: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(list(part) if isinstance(part, tuple) else part for part in case)


def _call(function: Callable[..., Any], arguments: tuple[Any, ...], seconds: float) -> Outcome:
    def call() -> Any:
        value = function(*arguments)
        return list(value) if hasattr(value, "__next__") else value  # a generator has yet to work

    budget, sink = Budget("The call", seconds), _Sink()
    with redirect_stdout(sink):
        try:
            return Outcome(budget.enforce(call), None, sink.used)
        except BaseException as error:  # an interrupt and exit() are reported too
            traceback.clear_frames(error.__traceback__)  # free what an endless loop has piled up
            cause = MemoryError() if budget.passed == "megabytes" else error
            return Outcome(None, cause.with_traceback(error.__traceback__), sink.used)


def last_line(error: BaseException, function: Callable[..., Any]) -> str:
    """The learner's own line that was running when `error` was raised, if it can be found."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    return own[-1].line or "" if own else ""


def is_blank(function: Callable[..., Any]) -> bool:
    """Is the body only `...`, `pass`, comments and a docstring?"""
    function = inspect.unwrap(function)
    if not inspect.isfunction(function) or function.__name__ == "<lambda>":
        return False
    code = function.__code__
    with suppress(OSError, SyntaxError):
        for node in ast.parse(textwrap.dedent(inspect.getsource(function))).body:
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                return all(map(_is_idle, node.body))
    # It has no source, as after exec. This Python's own empty functions show what to look for.
    empty = _empty.__code__.co_code, _documented.__code__.co_code
    return code.co_code in empty and set(code.co_consts) <= {None, function.__doc__}


def _is_idle(step: ast.stmt) -> bool:
    constant = isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)
    return constant or isinstance(step, ast.Pass)


def _empty() -> None: ...


def _documented() -> None:
    """Nothing but this."""

"""Calling a learner's function, whatever it does."""

import ast
import ctypes
import inspect
import io
import textwrap
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import wraps
from typing import Any, NamedTuple

_ON_TUPLES = "_nimlib_on_tuples"


class TooSlow(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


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
    caller, done, sink = threading.get_ident(), threading.Event(), _Sink()

    def watch() -> None:  # signals would be simpler, but Windows has no alarm
        wait = seconds
        while not done.wait(wait):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(caller), ctypes.py_object(TooSlow)
            )
            wait = 0.25  # again, in case a bare `except` swallowed it

    watchdog = threading.Thread(target=watch, daemon=True)
    with redirect_stdout(sink):
        try:
            try:
                watchdog.start()
                value = function(*arguments)
                if hasattr(value, "__next__"):  # a generator has not done its work yet
                    value = list(value)
            finally:
                done.set()
                watchdog.join()
        except BaseException as error:  # an interrupt and exit() are reported too
            done.set()
            traceback.clear_frames(error.__traceback__)  # free what an endless loop has piled up
            return Outcome(None, error, sink.used)
    return Outcome(value, None, sink.used)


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

"""Which of nimlib's functions, and which model answers, a student's code really calls.

Tracing makes Python several times slower, so we follow only the start of each statement, and of
each call that a check makes. A check begins with its smallest cases, and those are seen in full.
"""

import ast
import inspect
import linecache
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")
Uses = dict[object, None]
"""The library's names and the models' functions, in the order in which they were first called."""

_EVENTS = 5000  # calls, and lines of the student's, that we follow in a statement or a check
_EVENTS_OF_A_CASE = 40  # and in each further case of that check


class Calls:
    def __init__(
        self, names: Collection[str], namespace: object, is_excused: Callable[[], bool]
    ) -> None:
        """`names` are nimlib's functions, methods and classes, and `namespace` the notebook's."""
        self._names, self._namespace, self._is_excused = frozenset(names), namespace, is_excused
        self._folder = os.getcwd()
        self._models: dict[int, list[Any]] = defaultdict(list)
        """By the id of their code, since a student's own code may be equal to it."""
        self._made_by: dict[CodeType, Uses] = defaultdict(dict)
        """What each of the student's functions has used, at any time."""
        self._uses: Uses = {}
        self._events_left = 0

    def look_out_for(self, model: Any) -> None:
        self._models[id(model.__code__)].append(model)

    def in_statement(self, work: Callable[[], T], uses: Uses) -> T:
        """Return `work()`, and add what it calls to `uses`."""
        self._events_left = _EVENTS
        return self._follow(work, uses, self._wait_for_ipython)

    def in_case(self, work: Callable[[], T], uses: Uses) -> T:
        """Likewise, for one call of an answer inside `in_check`."""
        self._events_left = max(self._events_left, _EVENTS_OF_A_CASE)
        return self._follow(work, uses, self._trace)

    def in_check(self, work: Callable[[], T]) -> T:
        """What the checker itself calls is not followed."""
        before = self._uses, self._events_left, sys.gettrace()
        sys.settrace(None)
        self._events_left = _EVENTS
        try:
            return work()
        finally:
            self._uses, self._events_left, trace = before
            sys.settrace(trace)

    def _follow(self, work: Callable[[], T], uses: Uses, trace: Any) -> T:
        self._uses = uses
        sys.settrace(trace)
        try:
            return work()
        finally:
            sys.settrace(None)

    def _wait_for_ipython(self, frame: FrameType, *_: Any) -> Any:
        if self._is_students(frame):
            sys.settrace(self._trace)
            return self._trace

    def _trace(self, frame: FrameType, event: str, _: Any) -> Any:
        self._events_left -= 1
        if self._events_left < 0:
            sys.settrace(None)
        elif event == "call":
            for model in self._models.get(id(frame.f_code), ()):
                if _is_running(model, frame):
                    self.note(model, frame)
            if _is_nimlibs(frame.f_globals.get("__name__")):
                for name in _names_of_call(frame):
                    if name in self._names:
                        self.note(name, frame)
            return self._trace if self._is_students(frame) else None
        return self._trace

    def _is_students(self, frame: FrameType) -> bool:
        is_in_a_file = frame.f_code.co_filename.startswith(self._folder)
        return is_in_a_file or frame.f_globals is self._namespace

    def note(self, used: object, frame: FrameType | None) -> None:
        """Record a use in this frame, unless it's only for show or for a test."""
        while frame and frame.f_code is not self._follow.__code__:
            if self._is_students(frame):
                if _is_in_an_aside(frame):
                    return
                self._made_by[frame.f_code][used] = None
            frame = frame.f_back
        if used not in self._uses and not self._is_excused():
            self._uses[used] = None

    def remembered_by(self, value: Any) -> Uses:
        """A function with a cache or a table may have made its calls before it was checked."""
        function = inspect.unwrap(value) if callable(value) else None
        if not inspect.isfunction(function) or id(function.__code__) in self._models:
            return {}
        held = [*map(function.__globals__.get, function.__code__.co_names)]
        held += function.__defaults__ or ()
        remembers = function is not value or any(isinstance(v, list | dict | set) for v in held)
        return self._made_by[function.__code__] if remembers else {}


def _is_nimlibs(module: object) -> bool:
    return str(module).startswith("nimlib.")


def _names_of_call(frame: FrameType) -> list[str]:
    """A function's name, or a method's with its classes'. Merely making a game isn't using it."""
    name, variables = frame.f_code.co_name, frame.f_locals
    owner = variables.get("self")
    if "function" in frame.f_code.co_freevars and variables.get("args"):
        # A decorator such as `question` makes hundreds of calls before the method begins.
        name, owner = getattr(variables["function"], "__name__", name), variables["args"][0]
    classes = [c.__name__ for c in type(owner).__mro__ if _is_nimlibs(c.__module__)]
    return [] if name == "__init__" else [*classes, name]


def _is_running(function: Any, frame: FrameType) -> bool:
    """All that one decorator makes have the same code, and differ only in their closures."""
    closure = zip(frame.f_code.co_freevars, function.__closure__ or ())
    return all(frame.f_locals.get(name) is cell.cell_contents for name, cell in closure)


def _is_in_an_aside(frame: FrameType) -> bool:
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    return frame.f_code.co_name != "<lambda>" and frame.f_lineno in _lines_of_asides(source)


@cache
def _lines_of_asides(source: str) -> set[int]:
    """The lines that only print, display or assert something, or work out what to."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # the file has changed since it was run
        return set()
    asides = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and _is_aside(node)]
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            asides += _assignments_for(asides, function)
    lines = {line for node in asides for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return lines - {node.lineno for node in ast.walk(tree) if isinstance(node, ast.Return)}


def _is_aside(node: ast.stmt) -> bool:
    """The answer in `print(task.check(answer))` is not there just for show."""
    match node:
        case ast.Assert() | ast.Raise() | ast.Expr(ast.Call(ast.Name("print" | "display"))):
            return not any(getattr(part, "attr", "") == "check" for part in ast.walk(node))
        case ast.If(_, body, otherwise):
            return all(map(_is_aside, body + otherwise))
    return False


def _assignments_for(asides: list[ast.stmt], function: ast.FunctionDef) -> list[ast.stmt]:
    """Such as `expected = nim_sum(heaps)`, if only an assertion reads `expected`."""
    inside = {name for aside in asides for name in _names_read(aside)}
    needed = {name.id for name in _names_read(function) if name not in inside}
    only_shown = {name.id for name in inside} - needed
    found: list[ast.stmt] = []
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)]) if name in only_shown:
                found.append(node)
    return found


def _names_read(parent: ast.AST) -> list[ast.Name]:
    names = (node for node in ast.walk(parent) if isinstance(node, ast.Name))
    return [name for name in names if isinstance(name.ctx, ast.Load)]

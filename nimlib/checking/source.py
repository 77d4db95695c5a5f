"""A model solution as text that runs when pasted into a cell."""

import ast
import builtins
import inspect
import math
import sys
import textwrap
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from types import FunctionType
from typing import Any

import nimlib
from nimlib.names import statements

_BUILT_IN = set(dir(builtins))
_MOST_NUMBERS = 100  # in one list that is written out


class UnfitSolution(ValueError):
    """Why a solution can't be shown. A learner may read this, so it never quotes a value."""


def standalone(model: Callable[..., Any], plain: bool = False) -> str:
    """The source of `model`, after the imports, numbers and helper functions that it names.

    Nothing else is ever copied from its file: a model that needs more raises `UnfitSolution`.
    `plain` leaves out the type annotations, which the lessons do not teach.
    """
    return _Listing(model, plain).text()


class _Listing:
    """Collects a model's source, then that of each name that it uses, and so on."""

    def __init__(self, model: Any, plain: bool) -> None:
        self._plain, self._home = plain, getattr(model, "__module__", None)
        self._modules: set[str] = set()
        self._imports: dict[str, set[str]] = defaultdict(set)
        self._constants: list[str] = []
        self._functions: list[tuple[bool, int, str]] = []  # helpers by line, and then the model
        self._has_unlisted_types = False
        self._seen: set[str] = set()
        self._model = model
        name = getattr(model, "__name__", "")
        self._add(name if name.isidentifier() else "model", model)

    def text(self) -> str:
        head = ["from __future__ import annotations"] if self._has_unlisted_types else []
        head += sorted(self._modules)
        for home, names in sorted(self._imports.items()):
            head.append(f"from {home} import {', '.join(sorted(names))}")
        functions = [text for *_, text in sorted(self._functions)]
        return "\n\n".join(filter(None, ["\n".join(head), "\n".join(self._constants), *functions]))

    def _add(self, name: str, value: Any) -> None:
        """Add whatever gives `name` this value."""
        if name in self._seen:
            return
        self._seen.add(name)
        if inspect.ismodule(value):
            self._modules.add(f"import {_renamed(value.__name__, name)}")
        elif literal := _literal(value):
            self._constants.append(f"{name} = {literal}")
        elif home := self._library_of(value):
            self._imports[home].add(_renamed(value.__name__, name))
        elif not inspect.ismethod(value) and inspect.isfunction(function := inspect.unwrap(value)):
            self._add_function(name, function, is_model=value is self._model)
        else:
            raise UnfitSolution(f"`{name}` is not a plain function, a number or a list of numbers")

    def _library_of(self, value: Any) -> str | None:
        """The module to import it from, unless it belongs with the model."""
        name, home = getattr(value, "__name__", ""), getattr(value, "__module__", None) or ""
        if getattr(sys.modules.get(home), name, None) is not value:
            return None
        if name in dir(nimlib) and home.startswith("nimlib."):
            return "nimlib"
        if inspect.isbuiltin(value):
            return home.lstrip("_")  # `operator` and `functools` take theirs from private modules
        return home if home != self._home else None

    def _add_function(self, name: str, function: FunctionType, is_model: bool) -> None:
        written = _definition(name, function)
        bare = _unannotated(written)
        text = bare if self._plain else written
        self._functions.append((is_model, function.__code__.co_firstlineno, text))
        if _outer_names(text) - _outer_names(bare) - _BUILT_IN:
            self._has_unlisted_types = True
        scope = dict(function.__globals__)
        for enclosed, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):  # it has no value yet
                scope[enclosed] = cell.cell_contents
        for other in sorted(_outer_names(bare) & scope.keys()):
            self._add(other, scope[other])


def _renamed(original: str, name: str) -> str:
    return name if original == name else f"{original} as {name}"


def _literal(value: Any) -> str | None:
    """Code for a number, or for a short collection of numbers."""
    if type(value) is float and not math.isfinite(value):
        return f'float("{value}")'
    if value is None or type(value) in (bool, int, float, range):
        return repr(value)
    if type(value) in (tuple, list, set, frozenset) and len(value) <= _MOST_NUMBERS:
        return repr(value) if all(type(item) in (bool, int, float) for item in value) else None
    return None


def _definition(name: str, function: FunctionType) -> str:
    """Code that defines the function under this name."""
    code = function.__code__
    with suppress(OSError, SyntaxError):
        if code.co_name != "<lambda>":
            text = textwrap.dedent(inspect.getsource(function)).strip()
            ast.parse(text)
            return text if name == code.co_name else f"{text}\n\n{name} = {code.co_name}"
        # A lambda shares its line with other code, and perhaps with another lambda.
        file = ast.parse("".join(inspect.findsource(function)[0]))
        found = [
            node
            for node in ast.walk(file)
            if isinstance(node, ast.Lambda)
            and node.lineno == code.co_firstlineno
            and tuple(given.arg for given in node.args.args) == code.co_varnames[: code.co_argcount]
        ]
        if len(found) == 1:
            return f"{name} = {ast.unparse(found[0])}"
    raise UnfitSolution(f"`{name}` is a function whose source could not be found")


def _unannotated(text: str) -> str:
    data, cuts = text.encode(), []
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    for node in ast.walk(ast.parse(text)):
        for field, mark in ("annotation", b":"), ("returns", b" ->"):
            if kind := getattr(node, field, None):
                start = data.rindex(mark, 0, starts[kind.lineno - 1] + kind.col_offset)
                cuts.append((start, starts[kind.end_lineno - 1] + kind.end_col_offset))
    for start, end in sorted(cuts, reverse=True):
        data = data[:start] + data[end:]
    return data.decode()


def _outer_names(text: str) -> set[str]:
    """The names that this code reads from outside itself."""
    names: set[str] = set()
    defined: set[str] = set()
    for statement in statements(text):
        names |= (statement.reads - defined) | statement.reads_later
        defined |= statement.defines
    return names

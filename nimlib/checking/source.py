"""A model solution as text that runs when pasted into a cell."""

import ast
import inspect
import symtable
import sys
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import nimlib

_DEFINITION = ast.FunctionDef | ast.ClassDef


def standalone(function: Callable[..., Any]) -> str:
    """The source of `function`, after the imports, constants and helpers that it uses."""
    listing = _Listing(function)
    name = getattr(function, "__name__", "")
    listing.add(name if name.isidentifier() else "model", function, is_model=True)
    head = [*sorted(listing.modules)] + [
        f"from {home} import {', '.join(sorted(names))}"
        for home, names in sorted(listing.imports.items())
    ]
    return "\n\n".join(filter(None, ["\n".join(head), *listing.parts]))


class _Listing:
    def __init__(self, model: Any) -> None:
        self.modules: set[str] = set()
        self.imports: dict[str, set[str]] = defaultdict(set)
        self.parts: list[str] = []
        self._home, self._file = getattr(model, "__module__", None), _file_of(model)
        self._seen: set[str] = set()

    def add(self, name: str, value: Any, is_model: bool = False) -> None:
        """Whatever gives `name` this value."""
        if name in self._seen:
            return
        self._seen.add(name)
        own, home = getattr(value, "__name__", None), getattr(value, "__module__", None)
        if inspect.ismodule(value):
            self.modules.add(f"import {own}" + f" as {name}" * (own != name))
        elif (is_model or home == self._home) and (text := _definition(name, value)):
            self._write(text, _scope(value))
        elif own and home != "__main__" and getattr(sys.modules.get(home or ""), own, 0) is value:
            is_ours = own in dir(nimlib) and getattr(nimlib, own) is value
            home = "nimlib" if is_ours else str(home).lstrip("_")  # as of operator and functools
            self.imports[home].add(own + f" as {name}" * (own != name))
        elif making := [text for text, names in _statements(self._file) if name in names]:
            for text in making:
                self._write(
                    text, vars(sys.modules[self._home]) if self._home in sys.modules else {}
                )
        else:
            self.parts.append(_by_value(name, value))

    def _write(self, text: str, scope: Mapping[str, Any]) -> None:
        if text in self._seen:
            return
        self._seen.add(text)
        for name in sorted(set(_outer_names(symtable.symtable(text, "", "exec"))) & scope.keys()):
            self.add(name, scope[name])
        self.parts.append(text)


def _definition(name: str, value: Any) -> str | None:
    with suppress(OSError, TypeError, SyntaxError):
        if getattr(value, "__name__", "") == "<lambda>":
            line, tree = value.__code__.co_firstlineno, ast.parse(_file_of(value))
            found = [n for n in ast.walk(tree) if isinstance(n, ast.Lambda) and n.lineno == line]
            places = [(n, column) for n, _, column, _ in value.__code__.co_positions() if column]
            holding = [node for node in found if places and _holds(node.body, places[-1])]
            return f"{name} = {ast.unparse((holding or found)[0])}" if found else None
        if inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value)):
            text = textwrap.dedent(inspect.getsource(value)).strip()
            ast.parse(text)
            return text if name == value.__name__ else f"{text}\n\n{name} = {value.__name__}"
    return None


def _holds(node: ast.expr, place: tuple[Any, int]) -> bool:
    return (node.lineno, node.col_offset) <= place <= (node.end_lineno, node.end_col_offset)


def _file_of(value: Any) -> str:
    """The text of the file, or of the notebook's cell, that defines it."""
    with suppress(OSError, TypeError):
        return "".join(inspect.findsource(inspect.unwrap(value))[0])
    return ""


def _scope(value: Any) -> Mapping[str, Any]:
    function = inspect.unwrap(value)
    if not inspect.isfunction(function):
        return vars(sys.modules[value.__module__])
    return {**function.__globals__, **inspect.getclosurevars(function).nonlocals}


def _outer_names(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and symbol.is_global() and not symbol.is_assigned():
            yield symbol.get_name()
    for child in table.get_children():
        yield from _outer_names(child)


@lru_cache(maxsize=32)
def _statements(file: str) -> list[tuple[str, set[str]]]:
    """The file's own statements, other than definitions, each with the names that it changes."""
    with suppress(SyntaxError):
        nodes = (node for node in ast.parse(file).body if not isinstance(node, _DEFINITION))
        found = [(ast.get_source_segment(file, node) or "", set(_changed(node))) for node in nodes]
        return [(text, names) for text, names in found if "define_exercise(" not in text]
    return []


def _changed(node: ast.AST) -> Iterator[str]:
    """As in `x = 1`, `x[0] = 1` and `x.append(1)`."""
    match node:
        case (
            ast.Name(id=name, ctx=ast.Store())
            | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
        ):
            yield name
        case _ if not isinstance(node, ast.comprehension):
            for child in ast.iter_child_nodes(node):
                yield from _changed(child)


def _by_value(name: str, value: Any) -> str:
    with suppress(ValueError, SyntaxError):
        ast.literal_eval(text := repr(value))
        return f"{name} = {text}"
    return f"# {name} is defined elsewhere, and its source could not be found."

"""A model solution as text that runs when pasted into a cell."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import nimlib


def standalone(function: Callable[..., Any]) -> str:
    """The source of `function`, after its imports and the other solutions that it calls."""
    imports: dict[str, set[str]] = defaultdict(set)
    functions = [function]
    for current in functions:
        scope = inspect.unwrap(current).__globals__
        nodes = ast.walk(ast.parse(inspect.getsource(current)))
        for name in sorted({n.id for n in nodes if isinstance(n, ast.Name)} & scope.keys()):
            home = scope[name].__module__
            if not home.startswith("nimlib.exercises."):
                imports["nimlib" if name in dir(nimlib) else home].add(name)
            elif scope[name] not in functions:
                functions.append(scope[name])
    head = "".join(
        f"from {home} import {', '.join(sorted(imports[home]))}\n" for home in sorted(imports)
    )
    return "\n".join([head, *map(inspect.getsource, reversed(functions))]).strip()

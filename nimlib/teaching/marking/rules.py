"""Why an answer that passes its check may still not count, and whether it was copied."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import nimlib
from nimlib.checking.program import Program
from nimlib.checking.source import standalone
from nimlib.teaching.marking.history import Step

USES_THE_MODEL = "it uses the model answer"
_EXERCISES = "nimlib.course.exercises"
_SHORTEST_COPY = 50
"""In nodes of the syntax tree, which is about six lines. Shorter answers agree by chance."""


class Ingredients:
    """What an answer was made from: the objects that its code names, and the attributes."""

    def __init__(self, steps: Sequence[Step], namespace: Mapping[str, Any]) -> None:
        self.values: list[Any] = []
        self._attributes: set[str] = set()
        own_methods = set()
        for step in steps:
            statement = step.statement
            self.values += step.inputs + [namespace.get(name) for name in statement.reads_later]
            self.values += _imported_by(statement.node)
            self._attributes |= statement.attributes
            if "getattr" in statement.needs:
                self._attributes.update(_strings(statement.node))
            if isinstance(statement.node, ast.ClassDef):
                own_methods |= {function.name for function in _functions(statement.node)}
        in_modules = self._look_inside_modules()
        self._attributes -= own_methods | in_modules

    def _look_inside_modules(self) -> set[str]:
        """Add the value of each `module.name`, and return those names."""
        names: set[str] = set()
        waiting = list(filter(inspect.ismodule, self.values))
        seen = set()
        while waiting:
            if (module := waiting.pop()) not in seen:
                seen.add(module)
                for name in self._attributes & vars(module).keys():
                    names.add(name)
                    self.values.append(value := vars(module)[name])
                    if inspect.ismodule(value):
                        waiting.append(value)
        return names

    def library_names(self) -> set[str]:
        """The names of nimlib's functions and classes among them, and of any methods."""
        names = set(self._attributes)
        for value in self.values:
            classes = (value if inspect.isclass(value) else type(value)).__mro__
            for thing in (value, *classes):
                if _home(thing).startswith("nimlib."):
                    names.add(getattr(thing, "__name__", ""))
        return names

    def include_the_courses_models(self) -> bool:
        return any(map(_belongs_to_the_exercises, self.values))

    def include(self, function: Any) -> bool:
        return any(innermost(value) is innermost(function) for value in self.values)


def what_the_task_rules_out(task: Program, answer: Any, ingredients: Ingredients) -> str | None:
    """For a function that answers one of the course's exercises."""
    function = innermost(answer)
    owner = function.__self__ if inspect.ismethod(function) else function
    if _home(owner).startswith("nimlib."):
        return f"it is nimlib's own {getattr(function, '__name__', 'function')}"
    used = ingredients.library_names()
    forbidden = next((name for name in task.forbids if name in used), None)
    return forbidden and f"it uses nimlib's {forbidden}, which the task rules out"


def innermost(function: Any) -> Any:
    """The function inside any `functools.partial` or decorator, such as `cache`."""
    while isinstance(function, partial):
        function = function.func
    return inspect.unwrap(function) if callable(function) else function


def is_a_copy(task: Program, steps: Sequence[Step]) -> bool:
    """Did the student write out the published solution, perhaps with other names and comments?"""
    solution = ast.parse(standalone(task.model, plain=True)).body
    *helpers, model = (node for node in solution if isinstance(node, ast.FunctionDef))
    nodes = (step.statement.node for step in steps if step.is_written)
    written = {_shape(node) for node in nodes if isinstance(node, ast.FunctionDef)}
    copied = [function for function in [model, *helpers] if _shape(function) in written]
    size = sum(1 for function in copied for _ in ast.walk(function))
    return model in copied and size >= _SHORTEST_COPY


def _shape(function: ast.FunctionDef) -> str:
    """Its code without docstrings, annotations or decorators, and with its names numbered."""
    function = deepcopy(function)
    for inner in _functions(function):
        inner.returns, inner.decorator_list = None, []
        if ast.get_docstring(inner) is not None:
            del inner.body[0]
    numbers: dict[str, str] = {}
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        field = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node))
        if field:
            name = getattr(node, field)
            if name in numbers or not (_is_read(node) and hasattr(builtins, name)):
                setattr(node, field, numbers.setdefault(name, str(len(numbers))))
    return ast.dump(function)


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def _functions(parent: ast.AST) -> list[ast.FunctionDef]:
    return [node for node in ast.walk(parent) if isinstance(node, ast.FunctionDef)]


def _strings(parent: ast.AST) -> Iterable[str]:
    values = (node.value for node in ast.walk(parent) if isinstance(node, ast.Constant))
    return (value for value in values if isinstance(value, str))


def _imported_by(statement: ast.stmt) -> Iterator[Any]:
    """The modules that it imports, and whatever it both takes from one and uses."""
    used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    modules = list(_strings(statement))  # as in import_module("week3")
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module in sys.modules:
            modules.append(node.module)
            for alias in node.names:
                if (alias.asname or alias.name) in used:
                    yield vars(sys.modules[node.module]).get(alias.name)
    yield from (sys.modules[name] for name in modules if name in sys.modules)


def _belongs_to_the_exercises(value: Any) -> bool:
    if inspect.ismodule(value):
        return value.__name__.startswith(f"{_EXERCISES}.")
    is_public = getattr(value, "__name__", "") in dir(nimlib)
    return _home(value).startswith(_EXERCISES) and not is_public


def _home(value: Any) -> str:
    return str(getattr(value, "__module__", ""))

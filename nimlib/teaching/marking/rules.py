"""Why an answer that passes its check may still not count, and whether it was copied."""

import ast
import builtins
import inspect
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import nimlib
from nimlib.checking.program import Program
from nimlib.checking.source import standalone
from nimlib.teaching.marking.calls import Uses
from nimlib.teaching.marking.history import Step

USES_THE_MODEL = "it uses the model answer"
SOLVERS = "first_wins", "outcome", "winning_moves", "grundy", "judge"
_LOOPS = ast.For | ast.While | ast.comprehension
_EXERCISES = "nimlib.course.exercises"
_SHORTEST_COPY = 50
"""In nodes of the syntax tree, which is about six lines. Shorter answers agree by chance."""


def what_the_task_rules_out(task: Program, answer: Any, uses: Uses) -> str | None:
    """For a function that answers one of the course's exercises."""
    function = innermost(answer)
    owner = function.__self__ if inspect.ismethod(function) else function
    if _home(owner).startswith("nimlib."):
        return f"it is nimlib's own {getattr(function, '__name__', 'function')}"
    forbidden = next((name for name in uses if name in task.forbids), None)
    if forbidden:  # an earlier edition's task may not have said so
        return f"it uses nimlib's {forbidden}, which today's edition of the task rules out"
    return None


def solver_left_to(task: Program, steps: Sequence[Step], uses: Uses) -> str:
    """Which solver an answer with no loop of its own calls, if any, unless the model does too."""
    model = innermost(task.model)
    if not inspect.isfunction(model) or set(model.__code__.co_names) & set(SOLVERS):
        return ""
    if any(isinstance(node, _LOOPS) for step in steps for node in ast.walk(step.statement.node)):
        return ""
    return next((str(name) for name in uses if name in SOLVERS), "")


def innermost(function: Any) -> Any:
    """The function inside any `functools.partial` or decorator, such as `cache`."""
    while isinstance(function, partial):
        function = function.func
    return inspect.unwrap(function) if callable(function) else function


def entry_to(model: Any) -> Any:
    """The first Python function to run when it's called, which may be a decorator's."""
    return model if inspect.isfunction(model) else innermost(model)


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


def belongs_to_the_exercises(value: Any) -> bool:
    if inspect.ismodule(value):
        return value.__name__.startswith(f"{_EXERCISES}.")
    is_public = getattr(value, "__name__", "") in dir(nimlib)
    return _home(value).startswith(_EXERCISES) and not is_public


def _home(value: Any) -> str:
    return str(getattr(value, "__module__", ""))

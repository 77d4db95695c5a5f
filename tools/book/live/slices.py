"""The part of a lesson's code that one cell needs, so that it waits for nothing else."""

import ast
from collections.abc import Iterable
from functools import lru_cache
from typing import TypedDict

from nimlib.names import Statement, needed_by, statements


class Cell(TypedDict):
    code: str
    isOwn: bool
    """Whether the reader wrote or changed it."""


def needed(above: Iterable[str], cell: str) -> str:
    """The cell's code, after those statements from the cells above that it depends on."""
    earlier = [statement for code in above for statement in _without_last_value(code)]
    wanted = []
    for statement in statements(cell):
        if _is_import(statement):
            earlier.append(statement)  # so that it's left out unless it is used
        else:
            wanted.append(statement)
    return "\n".join(statement.code for statement in [*needed_by(wanted, earlier), *wanted])


def needed_by_answer(above: list[Cell], answer: str) -> list[Statement]:
    """The statements from above to run before an answer.

    Names alone don't tell us enough about the reader's own code. A call such as `fill(table)` may
    change what the answer uses, so we keep each one that can reach any of it.
    """
    earlier: list[Statement] = []
    own: list[set[Statement]] = []
    for cell in above:
        found = _statements(cell["code"]) if cell["isOwn"] else _without_last_value(cell["code"])
        for statement in (each for each in found if "check" not in each.attributes):
            if cell["isOwn"] and not isinstance(statement.node, ast.FunctionDef | ast.ClassDef):
                own.append({statement, *needed_by([statement], earlier)})
            earlier.append(statement)
    kept = set(needed_by(statements(answer), earlier))
    while more := [group for group in own if not group <= kept and _may_affect(group, kept)]:
        kept.update(*more)
    return [statement for statement in earlier if statement in kept]


def _may_affect(group: set[Statement], kept: set[Statement]) -> bool:
    for node in (node for statement in group for node in ast.walk(statement.node)):
        if isinstance(node, ast.Global) or (isinstance(node, ast.alias) and node.name == "*"):
            return True
    return not all(map(_is_import, group & kept))


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


_statements = lru_cache(maxsize=500)(statements)


def _without_last_value(code: str) -> list[Statement]:
    """The last expression of a lesson's cell is there only to be displayed."""
    found = _statements(code)
    return found[:-1] if found and isinstance(found[-1].node, ast.Expr) else found

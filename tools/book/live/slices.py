"""The part of a lesson's code that one cell needs, so that a board waits for nothing else."""

import ast
from collections.abc import Iterable
from functools import lru_cache

from nimlib.names import Statement, needed_by, statements


def needed(above: Iterable[str], cell: str) -> str:
    """The cell's code, after those statements from the cells above that it depends on."""
    imports, wanted = list[str](), list[Statement]()
    for statement in statements(cell):
        if isinstance(statement.node, ast.Import | ast.ImportFrom):
            imports.append(statement.code)  # so that it's left out unless it is used
        else:
            wanted.append(statement)
    earlier = from_above([*above, *imports], wanted)
    return "\n".join(statement.code for statement in [*earlier, *wanted])


def from_above(above: Iterable[str], wanted: list[Statement]) -> list[Statement]:
    """The statements in the cells above that `wanted` depends on."""
    return needed_by(wanted, [each for code in above for each in _without_last_value(code)])


@lru_cache(maxsize=500)
def _without_last_value(code: str) -> list[Statement]:
    """A cell's last expression is there only to be displayed."""
    found = statements(code)
    return found[:-1] if found and isinstance(found[-1].node, ast.Expr) else found

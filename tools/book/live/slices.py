"""The part of a lesson's code that one cell needs, so that a board waits for nothing else."""

import ast
from collections.abc import Iterable

from nimlib.names import Statement, needed_by, statements


def needed(above: Iterable[str], cell: str) -> str:
    """The cell's code, after those statements from the cells above that it depends on."""
    earlier = [statement for code in above for statement in _without_last_value(code)]
    wanted = []
    for statement in statements(cell):
        if isinstance(statement.node, ast.Import | ast.ImportFrom):
            earlier.append(statement)  # so that it's left out unless it is used
        else:
            wanted.append(statement)
    return "\n".join(statement.code for statement in [*needed_by(wanted, earlier), *wanted])


def _without_last_value(code: str) -> list[Statement]:
    """A cell's last expression is there only to be displayed."""
    found = statements(code)
    return found[:-1] if found and isinstance(found[-1].node, ast.Expr) else found

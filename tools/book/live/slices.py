"""The part of a lesson's code that one cell needs, so that a board waits for nothing else."""

import ast
from collections.abc import Iterable, Iterator
from symtable import SymbolTable, symtable

_ALWAYS_BIND = ast.Assign | ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


class _Statement:
    def __init__(self, node: ast.stmt) -> None:
        self.code = ast.unparse(node)
        table = symtable(self.code, "cell", "exec")
        symbols = table.get_symbols()
        self.binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
        self.reads = {s.get_name() for s in symbols if s.is_referenced()}
        self.reads_later = set(_globals_within(table))
        """What its functions look up when they are called, which may be defined below it."""
        self.replaces = isinstance(node, _ALWAYS_BIND)
        self.changes = set(_changed(node))


def needed(above: Iterable[str], cell: str) -> str:
    """The cell's code, after those statements from the cells above that it depends on."""
    nodes = [node for code in above for node in _statements(code, shown=False)]
    first = len(nodes)
    nodes += _statements(cell, shown=True)
    statements = list(map(_Statement, nodes))
    kept: set[int] = set()

    def keep(index: int) -> None:
        if index not in kept:
            kept.add(index)
            statement = statements[index]
            for name in statement.reads | statement.reads_later:
                supply(name, before=index)
            for name in statement.reads_later:
                supply(name, before=len(statements))

    def supply(name: str, before: int) -> None:
        for index, statement in reversed(list(enumerate(statements[:before]))):
            if name in statement.binds | statement.changes:
                keep(index)
                if name in statement.binds and statement.replaces:
                    return

    for index in range(first, len(statements)):
        if not isinstance(nodes[index], ast.Import | ast.ImportFrom):
            keep(index)
    return "\n".join(statements[index].code for index in sorted(kept))


def _statements(code: str, shown: bool) -> Iterator[ast.stmt]:
    """With an import for each name; and unless `shown`, without a last value to display."""
    body = ast.parse(code).body
    if body and isinstance(body[-1], ast.Expr) and not shown:
        body.pop()
    for node in body:
        if isinstance(node, ast.ImportFrom):
            yield from (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
        else:
            yield node


def _globals_within(table: SymbolTable) -> Iterator[str]:
    for child in table.get_children():
        yield from (symbol.get_name() for symbol in child.get_symbols() if symbol.is_global())
        yield from _globals_within(child)


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The `x` of `x.moves = …`, `x[i] = …` and `x.append(…)`."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return
    for node in ast.walk(statement):
        match node:
            case (
                ast.Attribute(owner, ctx=ast.Store())
                | ast.Subscript(owner, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ):
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id

"""Which names a piece of code defines, and which it needs from the code before it.

>>> lesson = statements("from math import gcd, lcm\\nsize = 12\\nunused = lcm(2, 3)")
>>> [statement.code for statement in needed_by(statements("gcd(size, 8)"), lesson)]
['from math import gcd', 'size = 12']
"""

import ast
from collections.abc import Iterable, Iterator, Sequence

import nimlib

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_Import = ast.Import | ast.ImportFrom


class Statement:
    """One statement at the top level of a cell, and what it does with the notebook's names."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node
        self.defines = set(_defined(node))
        self.reads, self.reads_later = _read([node])
        """What it looks up as it runs, and what its functions will look up when they're called."""
        self.changes = set(_changed(node))
        """The `x` of `x.moves = ...`, `x[i] = ...` and `x.append(...)`."""

    @property
    def code(self) -> str:
        return ast.unparse(self.node)

    @property
    def needs(self) -> set[str]:
        return self.reads | self.reads_later

    @property
    def deletes(self) -> set[str]:
        names = (node for node in _in_scope(self.node) if isinstance(node, ast.Name))
        return {node.id for node in names if isinstance(node.ctx, ast.Del)}

    @property
    def attributes(self) -> set[str]:
        """Every name that comes after a dot."""
        return {node.attr for node in ast.walk(self.node) if isinstance(node, ast.Attribute)}

    @property
    def imports(self) -> list["Statement"]:
        """Its imports, one for each name, even those under an `if` or a `try`."""
        found = (node for node in _in_scope(self.node) if isinstance(node, _Import))
        return [Statement(single) for node in found for single in _one_name_each(node)]

    @property
    def always_defines(self) -> bool:
        """False if an earlier value might last, as after `if ready: x = 1` or `x += 1`."""
        return isinstance(self.node, ast.Assign | _Import | _Definition)


def statements(code: str) -> list[Statement]:
    """The statements of a cell, with one import for each name. Broken code has none."""
    try:
        nodes = ast.parse(code).body
        return [Statement(single) for node in nodes for single in _one_name_each(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def needed_by(wanted: Sequence[Statement], above: Sequence[Statement]) -> list[Statement]:
    """The statements from `above` that must run before `wanted` can, in their order."""
    everything = [*above, *wanted]
    kept: set[int] = set()
    waiting = list(range(len(above), len(everything)))
    while waiting:
        index = waiting.pop()
        if index in kept:
            continue
        kept.add(index)
        for name in everything[index].needs:
            waiting += _providers(name, everything[:index])
        for name in everything[index].reads_later:  # it may be defined below the function
            waiting += _providers(name, everything)
    return [statement for index, statement in enumerate(above) if index in kept]


def _providers(name: str, earlier: Sequence[Statement]) -> Iterator[int]:
    """The positions of the statements that gave a name its present value."""
    for index in reversed(range(len(earlier))):
        statement = earlier[index]
        if name in statement.defines or name in statement.changes:
            yield index
            if name in statement.defines and statement.always_defines:
                return


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    match node:
        case ast.ImportFrom(module="nimlib", names=[ast.alias(name="*")]):
            singles: list[ast.stmt] = [
                ast.ImportFrom("nimlib", [ast.alias(name)], 0) for name in dir(nimlib)
            ]
        case ast.ImportFrom():
            singles = [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
        case ast.Import():
            singles = [ast.Import([name]) for name in node.names]
        case _:
            return [node]
    return [ast.copy_location(single, node) for single in singles]


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """A node and those within it, without entering a function, a class or a comprehension."""
    yield node
    if not isinstance(node, _Function | _Comprehension | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            yield from _in_scope(child)


def _defined(parent: ast.AST) -> Iterator[str]:
    for node in _in_scope(parent):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias) and node.name != "*":
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, _Definition | ast.ExceptHandler | ast.MatchAs | ast.MatchStar):
            if node.name:
                yield node.name
        elif isinstance(node, _Comprehension):
            yield from (n.target.id for n in ast.walk(node) if isinstance(n, ast.NamedExpr))


def _read(nodes: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
    """The outer names that this code looks up at once, and those that it looks up later."""
    now: set[str] = set()
    later: set[str] = set()
    for node in (node for parent in nodes for node in _in_scope(parent)):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            now.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            now.add(node.target.id)
        elif isinstance(node, _Function | _Comprehension | ast.ClassDef):
            inner_now, inner_later = _read_by_scope(node)
            now |= inner_now
            later |= inner_later
    return now, later


def _read_by_scope(node: _Function | _Comprehension | ast.ClassDef) -> tuple[set[str], set[str]]:
    if isinstance(node, ast.ClassDef):
        now, later = _read(ast.iter_child_nodes(node))
        return now - {name for step in node.body for name in _defined(step)}, later
    if isinstance(node, _Comprehension):
        own = {name for loop in node.generators for name in _defined(loop.target)}
        now, later = _read(ast.iter_child_nodes(node))
        return (now - own) | _read([node.generators[0].iter])[0], later - own
    body: Sequence[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else node.body
    own = {argument.arg for argument in _in_scope(node.args) if isinstance(argument, ast.arg)}
    own |= {name for step in body for name in _defined(step)}
    for step in (step for parent in body for step in _in_scope(parent)):
        if isinstance(step, ast.Global | ast.Nonlocal):
            own -= set(step.names)
    now, later = _read(child for child in ast.iter_child_nodes(node) if child not in body)
    return now, later | (set().union(*_read(body)) - own)


def _changed(statement: ast.stmt) -> Iterator[str]:
    for node in _in_scope(statement):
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

"""Help for a learner who starts in the middle of a lesson, in a new kernel.

It reads the saved lesson to learn what the cells above would have defined. A name that they
import, from nimlib, `LIBRARIES` or the standard library, is imported when a cell needs it. Any
other could take any amount of the learner's code to make, so its NameError only gets some advice.
Once a name has existed in this kernel, it gets no help: if it's gone, someone removed it.
"""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any

import nimlib
from nimlib.classroom.lesson import read, source

LIBRARIES = "matplotlib", "numpy", "pandas"
_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class _Notes:
    """What we know about this kernel, and about the cell that it's running."""

    namespace: dict[str, Any] | None = None
    names_seen: set[str] = field(default_factory=set)
    cells_done: set[str] = field(default_factory=set)
    """The code of each cell that has been run, or that the learner has deleted."""
    imports: dict[str, str | None] = field(default_factory=dict)
    """Each missing name that the cells above define, with its import if that is safe to run."""
    awaited: set[str] = field(default_factory=set)
    """The missing names that come from cells that haven't been run."""
    failed_imports: set[str] = field(default_factory=set)
    place_is_known: bool = True
    """If it isn't, every cell of the lesson counts as being above."""


_notes = _Notes()


def follow(shell: Any, path: Path, first_cell: Any) -> None:
    """Help with the lesson at `path`, starting with the cell that is about to run."""
    code_by_id: dict[str, str] = {}

    def before_cell(info: Any) -> None:
        nonlocal code_by_id
        if lesson := read(path):  # if it has been renamed since, we go by what we last read
            cells = (cell for cell in lesson.cells if cell["cell_type"] == "code")
            code_by_id = {cell.get("id", source(cell)): source(cell) for cell in cells}
        look_from(shell, code_by_id, info.raw_cell)
        run_imports(shell, lacking(shell, parse(shell, info.raw_cell)))

    shell.events.register("pre_run_cell", before_cell)
    shell.set_custom_exc((NameError,), show_error)
    before_cell(first_cell)


def look_from(shell: Any, lesson: Mapping[str, str], code: str) -> None:
    """Take note of a cell that is about to run. `lesson` is the saved code, by cell id."""
    request = shell.kernel.get_parent().get("metadata") or {}
    _notes.cells_done.update(lesson.get(cell_id, "") for cell_id in request.get("deletedCells", ()))

    cells = list(lesson.values())
    place: int | None = None
    if request.get("cellId") in lesson:
        place = list(lesson).index(request["cellId"])
    elif cells.count(code) == 1:  # VS Code sends a URI in place of the cell's id
        place = cells.index(code)
    look_above(shell, cells[:place])
    _notes.place_is_known = place is not None

    _notes.cells_done.add(code if place is None else cells[place])
    deleted = _deleted_in(shell, code)
    _notes.names_seen |= deleted
    _notes.awaited -= deleted


def look_above(shell: Any, cells: Iterable[str]) -> None:
    """Take note of the code above the cell that is about to run."""
    _notes.namespace = shell.user_ns
    _notes.names_seen.update(shell.user_ns)
    _notes.imports, _notes.awaited, _notes.failed_imports = {}, set(), set()
    for code in cells:
        for name, statement in _defined_in(shell, code).items():
            if name not in _notes.names_seen:
                _notes.imports[name] = statement
                if code not in _notes.cells_done:
                    _notes.awaited.add(name)
        for name in _deleted_in(shell, code):
            _notes.imports.pop(name, None)
            _notes.awaited.discard(name)


def names_used(shell: Any, cell: ast.AST) -> set[str]:
    """The names and attributes in a cell, and in the notebook's functions that it names."""
    found: set[str] = set()
    waiting: list[Any] = [getattr(n, "id", getattr(n, "attr", None)) for n in ast.walk(cell)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, CodeType):
            waiting += [*item.co_names, *(c for c in item.co_consts if isinstance(c, CodeType))]
        elif item and item not in found:
            found.add(item)
            if isinstance(value := shell.user_ns.get(item), FunctionType):
                waiting.append(value.__code__ if value.__module__ == "__main__" else value.__name__)
    return found


def lacking(shell: Any, cell: ast.AST) -> list[str]:
    """The imports from above that a cell needs, and that have not been run."""
    attributes = {node.attr for node in ast.walk(cell) if isinstance(node, ast.Attribute)}
    variables = {node.id for node in ast.walk(cell) if isinstance(node, ast.Name)}
    names = names_used(shell, cell) - (attributes - variables) - set(shell.user_ns)
    return sorted(filter(None, map(_notes.imports.get, names)))


def run_imports(shell: Any, statements: Iterable[str]) -> None:
    for statement in statements:
        try:
            exec(statement, shell.user_ns)
        except Exception:  # the cell above would fail too, and can say why
            _notes.failed_imports.add(statement)


def what_to_run(error: BaseException | None) -> str | None:
    """If the error is only for want of running the cells above, one line that says so."""
    if not (isinstance(error, NameError) and error.name in _notes.awaited and _is_global(error)):
        return None
    steps = "(in JupyterLab, Run → Run All Above Selected Cell), and then run this one again."
    if _notes.place_is_known:
        return (
            f"`{error.name}` comes from a cell above that hasn't been run yet. "
            f"Run the cells above {steps}"
        )
    return (
        f"The saved lesson defines `{error.name}` in a cell that hasn't been run yet. "
        f"If that's further up, run the cells above {steps}"
    )


def _is_global(error: NameError) -> bool:
    """Was the name sought among the notebook's own, and not in a module or in a function?"""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if not frames or frames[-1].f_globals is not _notes.namespace:
        return False
    return error.name in frames[-1].f_code.co_names


def show_error(shell: Any, kind: Any, error: Any, traceback: Any, tb_offset: Any = None) -> None:
    """Show the usual traceback, and then any advice. Running a failed import wouldn't help."""
    shell.showtraceback((kind, error, traceback), running_compiled_code=True)
    advice = what_to_run(error)
    if advice and _notes.imports[error.name] not in _notes.failed_imports:
        shell.display_pub.publish({"text/plain": advice, "text/markdown": f"**Tip:** {advice}"}, {})


def parse(shell: Any, code: str) -> ast.Module:
    with suppress(SyntaxError, ValueError):
        return ast.parse(str(shell.transform_cell(code)))
    return ast.parse("")


@lru_cache(maxsize=512)
def _defined_in(shell: Any, code: str) -> dict[str, str | None]:
    return dict(definitions(parse(shell, code)))


@lru_cache(maxsize=512)
def _deleted_in(shell: Any, code: str) -> set[str]:
    names = (node for node in ast.walk(parse(shell, code)) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Del)}


def definitions(parent: ast.AST) -> Iterator[tuple[str, str | None]]:
    """Each name that the code defines, with its import if that is safe to run unasked."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from _imports(node)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, None
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, None
        elif not isinstance(node, _SCOPES):
            yield from definitions(node)


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str | None]]:
    module = getattr(node, "module", None)
    for alias in node.names:
        home = (module or alias.name).partition(".")[0]
        safe = not alias.asname and (home == "nimlib" or home in sys.stdlib_module_names)
        for name in dir(nimlib) if (module, alias.name) == ("nimlib", "*") else [alias.name]:
            statement = f"from {module} import {name}" if module else f"import {name}"
            statement += f" as {alias.asname}" if alias.asname else ""
            defined = alias.asname or name.partition(".")[0]
            yield defined, statement if safe or home in LIBRARIES else None

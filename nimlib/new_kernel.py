"""An IPython extension for a learner who starts in the middle of a lesson, in a new kernel.

It reads the saved notebook to learn what the cells above would have defined. A name that they
import, from nimlib, `LIBRARIES` or the standard library, is imported when a cell needs it. Any
other could take any amount of the learner's code to make, so its NameError only says what to run.
"""

import ast
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import nimlib
from nimlib.classroom.lesson import read, source

LIBRARIES = "matplotlib", "numpy", "pandas"
_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_above: dict[str, str | None] = {}
"""The names that the cells above the running one define, each with its import if that is safe."""


def load_ipython_extension(shell: Any) -> None:
    def before_cell(info: Any) -> None:
        look_above(shell, _code_above(getattr(info, "cell_id", None), info.raw_cell))
        run_imports(shell, lacking(shell, parse(shell, info.raw_cell)))

    with suppress(OSError):
        if any(b"nimlib" in path.read_bytes() for path in _notebooks()):
            shell.events.register("pre_run_cell", before_cell)
            shell.set_custom_exc((NameError,), show_error)


def look_above(shell: Any, cells: Iterable[str]) -> None:
    """Take note of the code above the cell that is about to run."""
    _above.clear()
    for code in cells:
        _above.update(_defined_in(shell, code))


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
    return sorted(filter(None, map(_above.get, names)))


def run_imports(shell: Any, statements: Iterable[str]) -> None:
    for statement in statements:
        with suppress(ImportError):  # the cell above would fail too, and can say why
            exec(statement, shell.user_ns)


def what_to_run(error: BaseException | None) -> str | None:
    """If the error is only for want of running the cells above, one line that says so."""
    if not isinstance(error, NameError) or error.name not in _above:
        return None
    return (
        f"`{error.name}` comes from a cell above that has not been run yet: choose "
        "Run → Run All Above Selected Cell, then run this cell again."
    )


def show_error(shell: Any, kind: Any, error: Any, traceback: Any, tb_offset: Any = None) -> None:
    if advice := what_to_run(error):
        error._render_traceback_ = lambda: [advice]
    shell.showtraceback((kind, error, traceback), running_compiled_code=True)


def _notebooks() -> list[Path]:
    """This kernel's notebook; or the lessons here, if it was renamed or Jupyter has not said."""
    own = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return [own] if own.is_file() else sorted(Path().glob("[0-9a][0-9]-*.ipynb"))


def _code_above(cell_id: str | None, code: str) -> list[str]:
    notebooks = [lesson.cells for lesson in map(read, _notebooks()) if lesson]
    places = (
        cells[:index]
        for cells in notebooks
        for index, cell in enumerate(cells)
        if (cell.get("id") == cell_id if cell_id else source(cell) == code)
    )
    unsaved = notebooks[0] if cell_id and len(notebooks) == 1 else []  # a new cell may be anywhere
    return [source(cell) for cell in next(places, unsaved) if cell["cell_type"] == "code"]


def parse(shell: Any, code: str) -> ast.Module:
    with suppress(SyntaxError, ValueError):
        return ast.parse(str(shell.transform_cell(code)))
    return ast.parse("")


@lru_cache(maxsize=512)
def _defined_in(shell: Any, code: str) -> dict[str, str | None]:
    return dict(definitions(parse(shell, code)))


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

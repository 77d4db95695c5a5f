"""Help for a learner who starts in the middle of a lesson, in a new kernel.

It reads the saved lesson to learn what the cells above would have defined. A name that they
import, from nimlib, `LIBRARIES` or the standard library, is imported when a cell needs it. Any
other could take any amount of the learner's code to make, so its NameError only gets some advice.
Once a name has existed in this kernel, it gets no help: if it's gone, someone removed it.
"""

import ast
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from traceback import walk_tb
from typing import Any

from nimlib.checking.advice import advisers
from nimlib.names import Statement, statements
from nimlib.study.cells import source
from nimlib.study.lesson import read

LIBRARIES = "matplotlib", "numpy", "pandas"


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
    functions: dict[str, Statement] = field(default_factory=dict)
    """The statement that last defined each function or class in this kernel, or renamed one."""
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
        run_imports(shell, missing_imports(shell, info.raw_cell))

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
    for statement in parse(shell, code):
        for name in statement.defines:
            _notes.functions.pop(name, None)
            if statement.reads_later or _renamed_from(statement):
                _notes.functions[name] = statement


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


def statements_reached(shell: Any, code: str) -> list[Statement]:
    """A cell's statements, and those that defined the notebook's functions that it may call."""
    reached = list(parse(shell, code))
    for statement in reached:  # the list grows as we go
        for name in statement.needs & _notes.functions.keys():
            if _notes.functions[name] not in reached:
                reached.append(_notes.functions[name])
    return reached


def names_used(shell: Any, code: str) -> set[str]:
    """The names and attributes that running a cell may look up."""
    names: set[str] = set()
    for statement in statements_reached(shell, code):
        names |= statement.needs | statement.attributes
        for name in statement.needs & _notes.functions.keys():
            names |= _renamed_from(_notes.functions[name])
    return names


def _renamed_from(statement: Statement) -> set[str]:
    """The `old` of `new = old`, or of `from module import old as new`."""
    match statement.node:
        case ast.Assign(value=ast.Name(id=old)):
            return {old}
        case ast.ImportFrom(names=[ast.alias(name=old, asname=str())]):
            return {old}
    return set()


def missing_imports(shell: Any, code: str) -> list[str]:
    """The imports from above that a cell needs, and that have not been run."""
    names = {name for statement in statements_reached(shell, code) for name in statement.needs}
    return sorted(filter(None, map(_notes.imports.get, names - set(shell.user_ns))))


def run_imports(shell: Any, imports: Iterable[str]) -> None:
    for statement in imports:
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


advisers.append(what_to_run)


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


@lru_cache(maxsize=512)
def parse(shell: Any, code: str) -> list[Statement]:
    """The statements of a cell, which may have IPython's magics in it."""
    with suppress(SyntaxError, ValueError):
        return statements(shell.transform_cell(code))
    return []


@lru_cache(maxsize=512)
def _defined_in(shell: Any, code: str) -> dict[str, str | None]:
    """Each name that a cell defines, with its import if that is safe to run unasked."""
    defined: dict[str, str | None] = {}
    for statement in parse(shell, code):
        defined |= dict.fromkeys(statement.defines)
        for safe in filter(_is_safe, statement.imports):
            defined |= dict.fromkeys(safe.defines, safe.code)
    return defined


@lru_cache(maxsize=512)
def _deleted_in(shell: Any, code: str) -> set[str]:
    return {name for statement in parse(shell, code) for name in statement.deletes}


def _is_safe(single_import: Statement) -> bool:
    node = single_import.node
    assert isinstance(node, ast.Import | ast.ImportFrom)
    package = (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
    if package in LIBRARIES:
        return True
    return not node.names[0].asname and (package == "nimlib" or package in sys.stdlib_module_names)

"""An IPython extension for JupyterLite's kernel, which is Pyodide in a worker.

It fetches a library just before a cell that needs it, and lets the lesson go on if that fails. Not
every browser lets an import wait for a download, so the need is read from the cell's text. It also
gives the help of `new_kernel`, and watches over a cell that the stop button cannot reach.
"""

import ast
import asyncio
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module, invalidate_caches
from itertools import count
from typing import Any
from urllib.parse import urljoin

from nimlib.budget import Budget, limits, refusal
from nimlib.names import Statement, statements
from nimlib.study import browser_files, new_kernel, originals
from nimlib.study.cells import source
from nimlib.study.lesson import read
from nimlib.study.new_kernel import LIBRARIES
from nimlib.views.figure import listing, panel, remark
from nimlib.webassembly import TICK, ticking

ANSWER_SECONDS = 15.0
"""How long the libraries' server may take to begin its answer. Some firewalls never refuse."""
SILENT_SECONDS = 15.0
_CALLS = {
    **dict.fromkeys(["plot_grid", "plot_growth", "plot_values", "show_plot"], "matplotlib"),
    "to_frame": "pandas",
}
_OK = {"status": "ok", "payload": []}
"""JupyterLite ends Run All at any other reply."""
_IMPORT = r"(?m)^(import {0}\b[\w.]*( as \w+)?|from {0}\b[\w.]* import [\w, ]+) *(#.*)?$"


def load_ipython_extension(shell: Any) -> None:
    shell.kernel.run = Runner(shell).run


class Runner:
    def __init__(self, shell: Any) -> None:
        self._shell, self._run = shell, shell.kernel.run
        self._lesson: dict[str, str] = {}
        self._undefined: dict[str, tuple[list[str], Any]] = {}
        """For a name, the libraries without which it could not be made, and its value then."""

    async def run(self, code: str) -> Any:
        """Stands in for the kernel's own `run`, and gives its reply."""
        shell = self._shell
        # A cell that the learner has added belongs to the same lesson as the last one.
        self._lesson = _lesson_with(self._request("metadata").get("cellId")) or self._lesson
        new_kernel.look_from(shell, self._lesson, code)
        cell = new_kernel.parse(shell, code)
        imports = new_kernel.missing_imports(shell, code)
        above = statements("\n".join(imports))
        needed = {package for statement in above + cell for package in _imported(statement)}
        used = new_kernel.names_used(shell, code)
        needed |= {_CALLS[name] for name in used & set(_CALLS)}
        if "progress" in used and not await browser_files.bring_notebooks():
            self._say("This browser won't let the page read its storage, so there is no map.")
            return _OK
        missing = [name for name in LIBRARIES if name in needed and not await self._fetch(name)]
        for library in missing:  # the rest of the cell may define what other cells need
            code = re.sub(_IMPORT.format(library), "pass", code)
        new_kernel.run_imports(shell, imports)
        with ticking(self._watcher()):
            reply = await self._run(code)
        failed = reply["status"] == "error"
        error = shell.last_execution_result.error_in_exec if failed else None
        if (error or not failed) and (words := self._explain_missing(above, cell, error, missing)):
            # The page then puts back the table or plot that the cell had: see libraries.js.
            self._say(words, {"nim-course": {"library": "missing"}} if failed else {})
            return _OK
        if advice := new_kernel.what_to_run(error):
            self._say(advice)
        if failed and self._request("content").get("stop_on_error") is False:
            sys.stderr.write("\n".join(reply["traceback"]))
            return _OK
        return reply

    def _request(self, part: str) -> Any:
        return self._shell.kernel.get_parent().get(part) or {}

    async def _fetch(self, library: str) -> bool:
        if not _is_here(library):
            self._say(f"Fetching {library} from the internet. The first time may take a minute.")
            with suppress(Exception):
                await _download(library)
            self._shell.display_pub.clear_output()
        return _is_here(library)

    def _explain_missing(
        self,
        above: list[Statement],
        cell: list[Statement],
        error: BaseException | None,
        missing: list[str],
    ) -> str:
        """What to say, if a missing library is all that was wrong with a cell."""
        done = _statements_done(cell, error)
        for statement in *above, *cell[:done]:
            self._note([statement], [name for name in missing if name in _imported(statement)])
        left = cell[done:]
        name, libraries = self._undefined_in(left[0], error) if left else ("", [])
        if missing and (libraries or not error or isinstance(error, ImportError)):
            self._note(left, missing)
            return (
                f"This cell needs {listing(missing)}, which could not be fetched from the "
                "internet. You can go on with the lesson, or run this cell again to try once more. "
                "Press Book to see the lesson with all its plots and tables."
            )
        if libraries:
            self._note(left, libraries)
            return (
                f"This cell needs `{name}`, which an earlier cell could not make without "
                f"{listing(libraries)}. To try again, run that cell and then this one."
            )
        return ""

    def _note(self, failed: list[Statement], libraries: list[str]) -> None:
        for name in (name for statement in failed for name in statement.defines):
            self._undefined[name] = libraries, self._shell.user_ns.get(name)

    def _undefined_in(
        self, statement: Statement, error: BaseException | None
    ) -> tuple[str, list[str]]:
        """A name that it failed on, and the libraries. The name may have kept an older value."""
        used = sorted(statement.needs)
        for name in [error.name or ""] if isinstance(error, NameError) else used:
            libraries, kept = self._undefined.get(name, ([], None))
            if libraries and self._shell.user_ns.get(name) is kept:
                return name, libraries
        return "", []

    def _watcher(self) -> Callable[[], None]:
        """With no special headers, the stop button cannot reach a running cell."""
        budget, ticks = Budget("This cell"), count(1)

        def look() -> None:
            if budget.passed:  # its traceback is being written
                return
            if next(ticks) == round(SILENT_SECONDS / TICK):
                self._say(
                    "This cell is taking a long time. If it is stuck, press ■ and then Restart "
                    "Python. What you typed is kept."
                )
            if budget.megabytes_added() > 2 * limits.megabytes:  # a search is refused long before
                budget.passed = "megabytes"
                raise refusal("This cell is using far too much memory", budget.passed)

        return look

    def _say(self, words: str, metadata: dict[str, Any] | None = None) -> None:
        note = panel("plain", remark(words))
        data = {"text/plain": words, "text/html": note._repr_html_()}
        self._shell.display_pub.publish(data, metadata or {})


def _imported(statement: Statement) -> Iterator[str]:
    """The packages that it imports, even inside a function."""
    for node in ast.walk(statement.node):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield (getattr(node, "module", None) or alias.name).partition(".")[0]


def _statements_done(cell: list[Statement], error: BaseException | None) -> int:
    step = error.__traceback__ if error else None
    while step and step.tb_frame.f_code.co_name != "<module>":
        step = step.tb_next
    return sum(not step or (done.node.end_lineno or 0) < step.tb_lineno for done in cell)


@cache
def _lesson_with(cell_id: str | None) -> dict[str, str]:
    """The code of the lesson that has this cell, by id.

    It comes from the lessons in the package, since the drive is slow and may be absent.
    """
    with suppress(ValueError):
        for path in originals.lessons_folder().glob("*.ipynb"):
            if f'"{cell_id}"'.encode() in path.read_bytes() and (lesson := read(path)):
                return {c["id"]: source(c) for c in lesson.cells if c["cell_type"] == "code"}
    return {}


def _packages(name: str) -> set[str]:
    """A package of Pyodide's distribution, and all that it needs."""
    depends = getattr(import_module("pyodide_js").lockfile.packages, name).depends
    return {name}.union(*(_packages(other.replace("_", "-").lower()) for other in depends))


def _is_here(library: str) -> bool:
    """Pyodide installs a package even if one that it needs did not arrive."""
    pyodide = import_module("pyodide_js")
    names = (getattr(pyodide.lockfile.packages, name).name for name in _packages(library))
    return all(hasattr(pyodide.loadedPackages, name) for name in names)


async def _download(library: str) -> None:
    pyodide, http = import_module("pyodide_js"), import_module("pyodide.http")
    file = getattr(pyodide.lockfile.packages, library).file_name
    asked = http.pyfetch(urljoin(pyodide.lockfileBaseUrl, file))
    (await asyncio.wait_for(asked, ANSWER_SECONDS)).abort()
    await pyodide.loadPackage(import_module("pyodide.ffi").to_js(sorted(_packages(library))))
    invalidate_caches()

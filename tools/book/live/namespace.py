"""Runs in Pyodide: runs a reader's code, with a time limit, after what it needs from above."""

import ast
import linecache
from itertools import count
from traceback import extract_tb
from typing import Any

from nimlib.names import Statement, statements
from nimlib.running.calls import Outcome, call
from nimlib.running.wording import excerpt
from nimlib.views.figure import Figure
from tools.book.live.slices import from_above

LINE_SECONDS = 5.0
"""The time limit for a statement outside any function. A check has limits of its own."""
_CHECK_SECONDS = 600.0

_numbers = count(1)


class Namespace:
    """The names of one run, which starts with nothing defined."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.printed = ""
        self._files: set[str] = set()

    def run(self, code: str) -> Outcome:
        """Run code until it fails. The outcome is its last statement's."""
        file = f"<cell {next(_numbers)}>"
        self._files.add(file)
        linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
        outcome = Outcome(())
        for node in ast.parse(code, file).body:
            outcome = self._run_statement(node, file)
            self.printed += outcome.printed
            if outcome.error:
                break
        return outcome

    def _run_statement(self, node: ast.stmt, file: str) -> Outcome:
        if isinstance(node, ast.Expr):
            compiled = compile(ast.Expression(node.value), file, "eval")
        else:
            compiled = compile(ast.Module([node], []), file, "exec")
        seconds = _CHECK_SECONDS if "check" in Statement(node).attributes else LINE_SECONDS
        return call(lambda: eval(compiled, self.names), tuple, seconds)

    def define(self, above: list[str], code: str) -> list[BaseException]:
        """Run whatever `code` needs from the cells above. Returns any errors."""
        outcomes = [self.run(statement.code) for statement in from_above(above, statements(code))]
        self.printed = ""
        return [outcome.error for outcome in outcomes if outcome.error]

    def line_of(self, error: BaseException) -> Figure | None:
        frames = [
            frame for frame in extract_tb(error.__traceback__) if frame.filename in self._files
        ]
        return excerpt("It had reached this line:", frames[-1].line or "") if frames else None


def value_of(source: str, above: list[str]) -> Outcome:
    """What some code gives, with the reader's own answers in the cells above it."""
    namespace = Namespace()
    namespace.define(above, source)
    return namespace.run(source)

"""Finding the definitions that a learner's code would miss in its new place."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from keyword import iskeyword
from typing import Any

from nimlib.names import Statement, needed_by, statements
from nimlib.study.cells import source

_MAGIC = re.compile(r"^([ \t]*)(?:%%.*|!.*|%\w+ *)", re.MULTILINE)


class Definitions:
    """Follows a new lesson from the top, to know which names are defined so far, and by whom."""

    def __init__(self) -> None:
        self._learners_code: dict[str, str | None] = {}
        """For each name, the text of the learner's cell that defined it. None for the course's."""

    def add(self, cell: Any, is_the_learners: bool) -> None:
        for statement in _statements(cell):
            if is_the_learners and _may_have_gone(statement):
                return  # the rest of this cell may never run
            for name in statement.defines:
                self._learners_code[name] = source(cell) if is_the_learners else None

    def restore_for(self, cell: Any, used_to_follow: Sequence[Any]) -> list[str]:
        """The statements that give this cell the names it had, where the new lesson doesn't.

        The course's own definitions are never replaced, since the rest of the lesson needs them.
        """
        above = [(step, source(other)) for other in used_to_follow for step in _statements(other)]
        then = {name: code for statement, code in above for name in statement.defines}
        missing = {
            name
            for name, code in then.items()
            if name not in self._learners_code or self._learners_code[name] not in (None, code)
        }
        candidates = [step for step, _ in above if (step.defines | step.changes) & missing]
        lines = []
        for statement in needed_by(_statements(cell) or _mentions(cell), candidates):
            with suppress(RecursionError, ValueError):  # Python can't write out every expression
                lines.append(statement.code)
                self._learners_code |= {name: then[name] for name in statement.defines}
        return lines


def _may_have_gone(statement: Statement) -> bool:
    """Does it import from inside nimlib? A new edition may have dropped a picture."""
    node = statement.node
    return isinstance(node, ast.ImportFrom) and str(node.module).startswith("nimlib.")


def _statements(cell: Any) -> list[Statement]:
    return _parse(source(cell)) if cell["cell_type"] == "code" else []


@lru_cache(maxsize=512)
def _parse(code: str) -> list[Statement]:
    return statements(code) or statements(_MAGIC.sub(r"\1", code))


def _mentions(cell: Any) -> list[Statement]:
    """Half-written code can't be parsed, so we take it to need every word in it."""
    if cell["cell_type"] != "code":
        return []
    words = re.findall(r"\w+", re.sub("#.*", "", source(cell)))
    return statements("\n".join(w for w in words if w.isidentifier() and not iskeyword(w)))

"""Runs in Pyodide: an exercise that is answered by clicks, which are kept in its cell's code."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from nimlib import exercise
from nimlib.views.still import still
from nimlib.widgets.choosing import Choosing

_CHOSEN = re.compile(r"^[^#\n]*?\bchosen\s*=\s*(\[[^\]]*\])", re.MULTILINE)


class ClickedCell:
    """A saved cell is read as data. It may hold anything, and nobody has asked for it to be run."""

    def __init__(self, name: str, source: str | None) -> None:
        """The build draws the widget with no `source`, and so with nothing chosen."""
        task: Any = exercise(name)
        self._name, self._source = name, source
        self._result = task.check(chosen=[])
        # If there are no choices to read, what the cell has stays, and new choices go below it.
        self._around = f'{source}\nexercise("{name}").check(chosen=', ")"
        if source and (found := [*_CHOSEN.finditer(source)]):
            with suppress(SyntaxError, ValueError, TypeError):
                saved = task.check(chosen=ast.literal_eval(found[-1][1]))
                if hasattr(saved, "state"):
                    start, end = found[-1].span(1)
                    self._result, self._around = saved, (source[:start], source[end:])
        self.state: Choosing = self._result.state

    def report(self, state: Choosing) -> dict[str, Any] | None:
        """What the page should save for this state, in the form that answers.py gives it."""
        if self._source is None or state is self.state:
            return None
        status, figure = self._result.judge(state.chosen), state.drawing()
        return {
            "source": json.dumps(state.chosen, ensure_ascii=False).join(self._around),
            "verdicts": [] if status == "unattempted" else [{"name": self._name, "status": status}],
            "output": {"text/plain": figure.text, "text/html": still(figure)},
        }

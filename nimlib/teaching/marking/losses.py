"""Which of a notebook's names were lost with a statement that marking could not run.

An answer that fails for want of one of them has not been shown to be wrong.
"""

import dis
from collections.abc import Hashable, Iterator, Mapping
from types import CodeType
from typing import Any


class Losses:
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self._made_from: dict[str, set[str]] = {}
        """For each name, those used by the statement that defined it."""
        self._causes: dict[str, str] = {}

    def cause_for(self, statement: CodeType) -> str | None:
        """Why something that the statement needs is missing, if anything is."""
        lost = sorted(self._needed_by(statement) & self._causes.keys())
        return self._causes[lost[0]] if lost else None

    def ran(self, statement: CodeType) -> None:
        cause, used = self.cause_for(statement), set(_names(statement, "LOAD"))
        for name in _names(statement, "STORE"):
            self._made_from[name] = used
            if cause:
                self._causes[name] = cause
            else:
                self._causes.pop(name, None)

    def lose(self, statement: CodeType, cause: str) -> None:
        """Besides what it would have defined, it might have filled any list or table in reach."""
        for name in self._needed_by(statement):
            if not isinstance(self._namespace.get(name), Hashable):
                self._causes[name] = cause
        self._causes.update(dict.fromkeys(_names(statement, "STORE"), cause))

    def _needed_by(self, statement: CodeType) -> set[str]:
        needed: set[str] = set()
        waiting = set(_names(statement, "LOAD"))
        while waiting:
            needed.add(name := waiting.pop())
            waiting |= self._made_from.get(name, set()) - needed
        return needed


def _names(code: CodeType, action: str) -> Iterator[str]:
    """The notebook's names that the code, or a function within it, would LOAD or STORE."""
    for step in dis.get_instructions(code):
        if step.opname in (f"{action}_NAME", f"{action}_GLOBAL"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _names(step.argval, action)

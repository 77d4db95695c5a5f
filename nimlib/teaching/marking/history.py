"""Which statements gave a notebook's names their present values.

That tells us two things about an answer: whether it rests on something that it shouldn't, and
whether it lacks something that marking could not run. If so, it hasn't been shown to be wrong.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from inspect import ismodule
from typing import Any

from nimlib.names import Statement
from nimlib.teaching.marking.calls import Uses

_PLAIN_DATA = list, tuple, dict, set, str, bytes, bytearray


@dataclass(eq=False)
class Step:
    """A statement as it was run."""

    statement: Statement
    is_written: bool
    """Is it in a cell that the student wrote or changed?"""
    inputs: list[Any]
    """What the names that it read stood for at the time, apart from plain data."""
    sources: list["Step"]
    """The steps that had given those names their values."""
    checked: set[str] = field(default_factory=set)
    """The exercises that it checked."""
    uses: Uses = field(default_factory=dict)
    """What it called that an answer may not be allowed to."""


class History:
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self.namespace = namespace
        self._made_by: dict[str, list[Step]] = {}
        self._lost: dict[str, str] = {}
        """For each name that is missing or incomplete, the status of an answer that needs it."""

    def step_for(self, statement: Statement, is_written: bool = True) -> Step:
        """Call this just before the statement runs."""
        values = (self.namespace.get(name) for name in statement.reads)
        inputs = [value for value in values if type(value) not in _PLAIN_DATA]
        sources = [step for name in statement.reads for step in self._made_by.get(name, [])]
        return Step(statement, is_written, inputs, sources)

    def behind(self, step: Step) -> list[Step]:
        """The step, and all that it rests on. A function uses names as they are now."""
        found, waiting = {step: None}, [step]
        while waiting:
            step = waiting.pop()
            later = (s for name in step.statement.reads_later for s in self._made_by.get(name, []))
            for source in [*step.sources, *later]:
                if source not in found:
                    found[source] = None
                    waiting.append(source)
        return list(found)

    def values_named_by(self, steps: Iterable[Step]) -> list[Any]:
        values = []
        for step in steps:
            values += [*step.inputs, *map(self.namespace.get, step.statement.reads_later)]
        return values

    def lose(self, names: Iterable[str], status: str) -> None:
        self._lost.update(dict.fromkeys(names, status))

    def what_is_lost(self, step: Step) -> str | None:
        """If the step needs something that was lost, the status that this gives an answer."""
        if not self._lost:
            return None
        lost = sorted(self._needed_by(step) & self._lost.keys())
        return self._lost[lost[0]] if lost else None

    def ran(self, step: Step) -> None:
        status = self.what_is_lost(step)
        self._note_sources(step)
        for name in step.statement.defines:
            if status:
                self._lost[name] = status
            else:
                self._lost.pop(name, None)

    def failed(self, step: Step, status: str) -> None:
        self._note_sources(step)  # it may have got part of the way
        self.lose(step.statement.defines, status)

    def was_cut_short(self, step: Step, status: str) -> None:
        """Marking stopped it, and it might have gone on to fill any list or table in its reach."""
        for name in self._needed_by(step):
            if not isinstance(self.namespace.get(name), Hashable):
                self._lost[name] = status
        self.lose(step.statement.defines, status)

    def _needed_by(self, step: Step) -> set[str]:
        return {name for source in self.behind(step) for name in source.statement.needs}

    def _note_sources(self, step: Step) -> None:
        statement = step.statement
        for name in statement.changes - statement.defines:
            value = self.namespace.get(name)
            # random.seed(1), game.outcome(1) and task.check(f) are no part of a later answer.
            is_a_tool = ismodule(value) or type(value).__module__.startswith("nimlib.")
            if not (is_a_tool or "check" in statement.attributes and not _is_data(value)):
                self._made_by.setdefault(name, []).append(step)
        for name in statement.defines:
            self._made_by[name] = [step]


def _is_data(value: Any) -> bool:
    return isinstance(value, _PLAIN_DATA)

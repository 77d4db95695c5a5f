"""Runs in Pyodide: checks the answer in an exercise's cell, by running it as a notebook would."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from nimlib import exercise
from nimlib.checking.advice import advice_for, advisers
from nimlib.checking.exercise import Result, not_checked, unattempted, wrong
from nimlib.checking.puzzles import Puzzle
from nimlib.checking.verdicts import collecting_verdicts
from nimlib.names import statements
from nimlib.running.calls import call
from nimlib.running.quiet import AskedForInput
from nimlib.running.wording import describe_error, duration, excerpt
from nimlib.study.cells import checks
from nimlib.views.figure import Figure, remark, stack
from nimlib.watchdog import Stopped
from tools.book.live.namespace import LINE_SECONDS, Namespace, value_of
from tools.book.live.typed import as_python


def prepare(request: str) -> str:
    """Do the slow parts of a first check, while the reader is still thinking."""
    asked = json.loads(request)
    _run(asked["name"], asked["above"], asked["source"])
    return "null"


def check(request: str) -> str:
    """Check a cell's `source`, or what was `typed` between the two parts `around` it.

    The reply has the `source` that was run, its `verdicts`, and the `output` to show and to save.
    """
    asked = json.loads(request)
    name, above, source = asked["name"], asked["above"], asked.get("source")
    if "typed" in asked:
        puzzle = exercise(name)
        assert isinstance(puzzle, Puzzle)
        answer = as_python(asked["typed"], puzzle.form, partial(value_of, above=above))
        source = answer.join(asked["around"])
    with collecting_verdicts() as verdicts, _advice_about(above):
        printed, result = _run(name, above, source)
    shown = stack(printed, result.figure)
    output = {"text/plain": shown.text, "text/html": shown._repr_html_()}
    return json.dumps({"source": source, "verdicts": verdicts, "output": output})


def _run(name: str, above: list[str], source: str) -> tuple[Figure | None, Result]:
    """What the cell printed, and the result to show for it."""
    try:
        compile(source, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return None, _unreadable(error)
    namespace = Namespace()
    if errors := namespace.define(above, source):
        return None, _failed("Your answer uses some code from above, which", errors[0], namespace)
    outcome = namespace.run(source)
    if outcome.error:
        result = _failed("Your code", outcome.error, namespace)
    elif isinstance(outcome.value, Result):
        result = outcome.value
    else:
        result = _without_a_result(name, source, outcome.value)
    if result.figure == unattempted().figure:  # which speaks of running a cell
        blank = unattempted("Put your answer in place of the three dots, and then press Check.")
        result = replace(result, figure=blank.figure)
    return excerpt("Your code printed:", namespace.printed), result


def _without_a_result(name: str, source: str, value: Any) -> Result:
    """The reader may be trying something out, so we show what their last line gave."""
    shown = "" if value is None else call(repr, lambda: (value,), LINE_SECONDS).value or ""
    words = f'To have your answer checked, end with `exercise("{name}").check(...)`.'
    if name in checks({"cell_type": "code", "source": source}):
        words = "To see the result of the check, make it the last thing in your code."
    return Result("unattempted", stack(excerpt("The last line gave:", shown), remark(words)))


def _unreadable(error: Exception) -> Result:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return wrong(words=f"Python can't read this: {describe_error(error)}.")
    words = f"Python can't read line {error.lineno}: {error.msg.rstrip('.')}."
    return wrong(excerpt("This is the line:", error.text or ""), words=words)


def _failed(subject: str, error: BaseException, namespace: Namespace) -> Result:
    if advice := advice_for(error):
        return not_checked(advice)
    if isinstance(error, Stopped):
        fault = f"was still running after {duration(LINE_SECONDS)}, so it was stopped"
    elif isinstance(error, AskedForInput):
        fault = "asked for typed input, which it can't have here"
    else:
        fault = f"raised {describe_error(error)}"
    return wrong(namespace.line_of(error), words=f"{subject} {fault}.")


@contextmanager
def _advice_about(above: list[str]) -> Iterator[None]:
    """Explain the errors that come of running in a page, and may not be this answer's fault."""

    def advise(error: BaseException | None) -> str | None:
        if isinstance(error, ModuleNotFoundError):
            return (
                f"This page has no module called `{error.name}`. It has nimlib, and most of "
                "Python's standard library. For more, open the lesson as a notebook."
            )
        missing = isinstance(error, NameError) and error.name
        if missing and any(f"def {missing}" in code and not statements(code) for code in above):
            return (
                f"`{missing}` is in an answer above that Python can't read. Press Check on that "
                "one to see why."
            )
        return None

    advisers.append(advise)
    try:
        yield
    finally:
        advisers.remove(advise)

"""Runs in Pyodide: checks the answer in an exercise's cell, by running it as a notebook would.

Each request has the exercise's `name`, and the cells `above` it. It also has the cell's `source`
and the `blank` one that was published, or else what was `typed` in a box and the two parts
of the cell that go `around` that.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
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
from tools.book.live.slices import Cell
from tools.book.live.typed import read_typed, remark_on


def prepare(request: str) -> str:
    """Do the slow parts of a first check, while the reader is still thinking."""
    asked = json.loads(request)
    _feedback(asked["name"], asked["source"], asked["above"], [])
    return "null"


def read(request: str) -> str:
    """The source of the cell for a typed answer."""
    return json.dumps(_as_cell(json.loads(request))[0])


def check(request: str) -> str:
    """The reply has the `source` that was run, its `verdicts`, and the `output` to show."""
    asked = json.loads(request)
    source, note = _as_cell(asked)
    with collecting_verdicts() as verdicts:
        shown = stack(note, _feedback(asked["name"], source, asked["above"], verdicts))
    output = {"text/plain": shown.text, "text/html": shown._repr_html_()}
    return json.dumps({"source": source, "verdicts": verdicts, "output": output})


def _as_cell(asked: dict[str, Any]) -> tuple[str, Figure | None]:
    """The cell's source, and anything to say about how a typed answer was read."""
    if "typed" not in asked:
        return _with_check(asked["name"], asked["source"], asked["blank"]), None
    puzzle = exercise(asked["name"])
    assert isinstance(puzzle, Puzzle)
    reading = read_typed(asked["typed"], puzzle.form, partial(value_of, above=asked["above"]))
    return reading.code.join(asked["around"]), remark_on(reading)


def _with_check(name: str, source: str, blank: str) -> str:
    """Someone who clears the editor to write their function needn't write the last line again."""
    last_line = statements(blank)[-1]
    defined = {"exercise"}.union(*(statement.defines for statement in statements(source)))
    if _has_check(name, source) or not last_line.needs <= defined:
        return source
    return f"{source.rstrip()}\n\n\n{blank.splitlines()[-1]}"


def _has_check(name: str, source: str) -> bool:
    return name in checks({"cell_type": "code", "source": source})


def _feedback(name: str, source: str, above: list[Cell], verdicts: list[Any]) -> Figure:
    """Run the cell. `verdicts` fills up as it does so."""
    try:
        compile(source, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return _unreadable(error).figure
    namespace = Namespace(source, above)
    with _advice_about(above, namespace):
        outcomes = namespace.run()
        last = outcomes[-1]
        results = [outcome.value for outcome in outcomes if isinstance(outcome.value, Result)]
        figures: list[Figure | None] = list(map(_for_a_page, results[-1:]))
        if last.error:
            figures.append(_failed(last.error, namespace, after_the_check=bool(verdicts)))
        elif not isinstance(last.value, Result):
            figures.append(_value(last.value))
    if not results and verdicts:
        figures.append(remark("To see the result of the check, give it a line of its own."))
    elif not results and not last.error and _has_check(name, source):
        figures.append(remark("The line with `check` never ran. Move it to the left edge."))
    elif not results and not last.error:
        line = f'`exercise("{name}").check(...)`'
        figures.append(remark(f"To have your answer checked, end with {line}."))
    printed = "".join(outcome.printed for outcome in outcomes)
    return stack(excerpt("Your code printed:", printed), *figures)


def _for_a_page(result: Result) -> Figure:
    if result.figure == unattempted().figure:  # which speaks of running a cell
        result = unattempted("Put your answer in place of the three dots, and then press Check.")
    return result.figure


def _value(value: Any) -> Figure | None:
    """The reader may be trying something out."""
    shown = None if value is None else call(repr, lambda: (value,), LINE_SECONDS).value
    return excerpt("The last line gave:", shown or "")


def _unreadable(error: Exception) -> Result:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return wrong(words=f"Python can't read this: {describe_error(error)}.")
    if (error.text or "").lstrip().startswith(("%", "!")):
        return not_checked(f"Line {error.lineno} is a command that works only in a notebook.")
    words = f"Python can't read line {error.lineno}: {error.msg.rstrip('.')}."
    return wrong(excerpt("This is the line:", error.text or ""), words=words)


def _failed(error: BaseException, namespace: Namespace, after_the_check: bool) -> Figure:
    advice = advice_for(error)
    if isinstance(error, Stopped):
        words = f"Your code was still running after {duration(LINE_SECONDS)}, so it was stopped."
    elif isinstance(error, AskedForInput):
        words = "Your code asked for typed input, which it can't have here."
    else:
        words = advice or f"Your code raised {describe_error(error)}."
    line = excerpt("It had reached this line:", namespace.line_of(error))
    if after_the_check:
        return stack(remark(words, "After the check:"), line)
    return (not_checked(advice) if advice else wrong(line, words=words)).figure


@contextmanager
def _advice_about(above: list[Cell], namespace: Namespace) -> Iterator[None]:
    """Explain the errors that come of running in a page, and may not be this answer's fault."""

    def advise(error: BaseException | None) -> str | None:
        if isinstance(error, ModuleNotFoundError):
            return (
                f"This page has no module called `{error.name}`. It has nimlib, and most of "
                "Python's standard library. For more, open the lesson as a notebook."
            )
        if not isinstance(error, NameError) or not error.name:
            return None
        if cause := namespace.undefined.get(error.name):
            words = f"`{error.name}` comes from code above, which raised {describe_error(cause)}."
            return advise(cause) or words
        codes = (cell["code"] for cell in above)
        if any(f"def {error.name}" in code and not statements(code) for code in codes):
            return (
                f"`{error.name}` is in an answer above that Python can't read. Press Check on "
                "that one to see why."
            )
        return None

    advisers.append(advise)
    try:
        yield
    finally:
        advisers.remove(advise)

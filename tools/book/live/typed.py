"""Runs in Pyodide: turns what was typed in an answer box into Python, for the exercise's cell.

Nobody should need to know where Python wants its quotes and brackets, so we try each way of
reading the text, and take the first that gives the kind of value that the exercise asks for.
"""

import ast
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from nimlib.checking.forms import Form
from nimlib.parsing import KEYBOARD, parse_heaps
from nimlib.running.calls import Outcome
from nimlib.views.figure import Figure, quoted, remark

_PHONE_KEYBOARD = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "…": "..."})


class Reading(NamedTuple):
    code: str
    value: Any


def read_typed(typed: str, form: Form, evaluate: Callable[[str], Outcome]) -> Reading:
    """If no reading fits, it gives the likeliest one, for the checker to comment on."""
    text = typed.translate(KEYBOARD).translate(_PHONE_KEYBOARD).strip()
    if not text:
        return Reading("...", ...)
    numbers, whole = _as_numbers(text), Reading(_quoted(text), text)
    python = []
    if _is_expression(text):
        outcome = evaluate(text)
        if outcome.error is None:
            python = [Reading(text, outcome.value)]
        elif not isinstance(outcome.error, NameError | TypeError | AttributeError):
            return Reading(text, None)  # it was meant as Python, so its error is the best comment
    parts = _parts(text)
    split = Reading(_quoted(parts), parts)
    words = [split, whole] if len(parts) > 1 else [whole, split]
    fitting = [reading for reading in [*python, *numbers, *words] if _fits(reading.value, form)]
    return [*fitting, *python, *numbers, whole][0]


def remark_on(reading: Reading) -> Figure | None:
    """If the answer is a calculation, what it comes to. That may not be what was meant."""
    if reading.value is None:
        return None
    operations = [
        node.op for node in ast.walk(ast.parse(reading.code)) if isinstance(node, ast.BinOp)
    ]
    words = f"Python reads that as {quoted(reading.value)}."
    if any(isinstance(operation, ast.BitXor) for operation in operations):
        words += " (It uses `^` for xor, and `**` for a power.)"
    return remark(words) if operations else None


def _as_numbers(text: str) -> list[Reading]:
    with suppress(ValueError):
        numbers = (int(text),) if text.isdecimal() else parse_heaps(text)
        values = [numbers[0], numbers] if len(numbers) == 1 else [numbers]
        return [Reading(repr(value), value) for value in values]
    return []


def _quoted(words: str | list[str]) -> str:
    return json.dumps(words, ensure_ascii=False)


def _parts(text: str) -> list[str]:
    inside = text[1:-1] if text[0] + text[-1] in ("()", "[]") else text
    return [part.strip() for part in _split_at_commas(inside)] if "," in inside else inside.split()


def _split_at_commas(text: str) -> list[str]:
    """A comma between braces is part of a game, such as {0, * | 0}."""
    parts: list[str] = []
    for piece in text.split(","):
        if parts and parts[-1].count("{") > parts[-1].count("}"):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
    return parts


def _is_expression(text: str) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return bool(compile(ast.parse(text, mode="eval"), "<answer>", "eval"))
    return False


def _fits(value: Any, form: Form) -> bool:
    with suppress(ValueError, TypeError):
        form.read(value)
        return True
    return False

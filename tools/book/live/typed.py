"""Runs in Pyodide: turns what was typed in an answer box into Python, for the exercise's cell.

Nobody should need to know where Python wants its quotes and brackets, so we try each way of
reading the text, and take the first that gives the kind of value that the exercise asks for.
"""

import ast
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from nimlib.checking.forms import Form
from nimlib.parsing import KEYBOARD, parse_heaps
from nimlib.running.calls import Outcome

_PHONE_KEYBOARD = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "…": "..."})


def as_python(typed: str, form: Form, evaluate: Callable[[str], Outcome]) -> str:
    """If no reading fits, it gives the likeliest one, for the checker to comment on."""
    text = typed.translate(KEYBOARD).translate(_PHONE_KEYBOARD).strip()
    if not text:
        return "..."
    readings = list(_plain_readings(text))
    if _is_expression(text):
        outcome = evaluate(text)
        if outcome.error is None:
            readings.insert(0, (text, outcome.value))
        elif not isinstance(outcome.error, NameError | TypeError | AttributeError):
            return text  # it was meant as Python, and its error is the best comment
    return next((code for code, value in readings if _fits(value, form)), readings[0][0])


def _plain_readings(text: str) -> Iterator[tuple[str, Any]]:
    """As numbers, as one piece of text, and as several."""
    values: list[Any] = []
    with suppress(ValueError):
        numbers = parse_heaps(text)
        values += [numbers[0], numbers] if len(numbers) == 1 else [numbers]
    inside = text[1:-1] if text[0] + text[-1] in ("()", "[]") else text
    parts = _split_at_commas(inside) if "," in inside else inside.split()
    values += [text, [part.strip() for part in parts]]
    for value in values:
        is_text = isinstance(value, str | list)
        yield json.dumps(value, ensure_ascii=False) if is_text else repr(value), value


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

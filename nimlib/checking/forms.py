"""The forms that an answer can take. Each reads what a learner gives, or raises a ValueError."""

from collections.abc import Callable
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from nimlib.parsing import parse_heaps
from nimlib.validation import Heaps, collection, heap_sizes, whole


class Form(NamedTuple):
    wanted: str
    read: Callable[[Any], Any]


def _truth(value: Any) -> bool:
    plain = value.item() if getattr(value, "shape", None) == () else value  # a numpy scalar
    if not isinstance(plain, int) or plain not in (0, 1):
        raise ValueError
    return bool(plain)


def _numbers(value: Any) -> Heaps:
    return parse_heaps(value) if isinstance(value, str) else heap_sizes(value)


def _fraction(value: Any) -> Fraction:
    value = getattr(value, "number", value)  # a Game
    if isinstance(value, bool) or not isinstance(value, Real | str):
        raise ValueError
    if isinstance(value, str) and ("e" in value.lower() or len(value) > 100):
        raise ValueError
    try:
        return Fraction(value)  # type: ignore[arg-type]
    except (ArithmeticError, TypeError):
        raise ValueError from None


def _words(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value.strip()


def _lines(value: Any) -> tuple[str, ...]:
    lines = value.strip().splitlines() if isinstance(value, str) else collection(value, "a line")
    return tuple(" ".join(_words(line).split()) for line in lines)


def _positions(value: Any) -> tuple[Heaps, ...]:
    return tuple(sorted(set(map(heap_sizes, collection(value, "a position")))))


def pair(wanted: str, first: Form, second: Form) -> Form:
    def read(value: Any) -> tuple[Any, Any]:
        a, b = collection(value, "a part")
        return first.read(a), second.read(b)

    return Form(wanted, read)


TRUTH = Form("`True` or `False`", _truth)
NUMBER = Form("a whole number, 0 or more", lambda value: whole(value, "The answer"))
NUMBERS = Form("a list or tuple of whole numbers, 0 or more", _numbers)
MOVE = Form(
    "the whole position after the move, as a list or tuple, or else `None`",
    lambda value: None if value is None else heap_sizes(value),
)
FRACTION = Form("a number, such as `Fraction(3, 4)`", _fraction)
WORDS = Form("text in quotes", _words)
LINES = Form("a list of strings, one for each line", _lines)
POSITIONS = Form("a list of positions, each a tuple of whole numbers", _positions)

"""The kinds of value that an answer can be, and how to read each from what a learner gives."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import isnan, nan
from numbers import Integral, Real
from typing import Any, NamedTuple

from nimlib.parsing import parse_fraction, parse_heaps
from nimlib.validation import Heaps, collection, heap_sizes, whole


class Form(NamedTuple):
    """A kind of answer. `wanted` describes it, for feedback.

    `read` converts a value to a standard form for comparing, or raises ValueError if it can't.
    """

    wanted: str
    read: Callable[[Any], Any]


def _truth(value: Any) -> bool:
    plain = value.item() if getattr(value, "shape", None) == () else value  # a numpy scalar
    if not isinstance(plain, Real) or plain not in (0, 1):
        raise ValueError
    return bool(plain)


def _numbers(value: Any) -> Heaps:
    return parse_heaps(value) if isinstance(value, str) else heap_sizes(value)


def _fraction(value: Any) -> Fraction:
    value = getattr(value, "number", value)  # a Game
    if isinstance(value, bool) or not isinstance(value, Real | Decimal | str):
        raise ValueError
    if isinstance(value, str | Decimal):
        return parse_fraction(str(value))
    plain: Any = value.item() if hasattr(value, "item") else value  # a numpy scalar
    try:
        return Fraction(plain)
    except (ArithmeticError, TypeError):
        raise ValueError from None


def _typed_fraction(value: Any) -> Fraction:
    """Read 0.3 or 1/3 as the fraction that was meant, rather than the nearest float."""
    exact = _fraction(value)
    simple = exact.limit_denominator(10**6)
    return simple if isinstance(value, float) and float(simple) == value else exact


def _words(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value.strip()


def _lines(value: Any) -> tuple[str, ...]:
    lines = value.strip().splitlines() if isinstance(value, str) else collection(value, "a line")
    return tuple(" ".join(_words(line).split()) for line in lines)


def _positions(value: Any) -> tuple[Heaps, ...]:
    """Read a game's options. Each must be a position that the solver could pass back in."""
    options = tuple(value) if hasattr(value, "shape") else collection(value, "a position")
    for option in options:
        if not isinstance(option, tuple | list) or not all(isinstance(n, Integral) for n in option):
            raise ValueError
    return tuple(sorted(set(map(heap_sizes, options))))


def _anything(value: Any) -> Any:
    """A list, a tuple and an array with the same items are the same answer."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | range):
        return tuple(map(_anything, value))
    if isinstance(value, dict):
        return {key: _anything(item) for key, item in value.items()}
    return (nan,) if isinstance(value, float) and isnan(value) else value  # so as to equal itself


def pair(wanted: str, first: Form, second: Form) -> Form:
    """The form of a pair whose parts have the forms `first` and `second`."""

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
TYPED_FRACTION = Form(FRACTION.wanted, _typed_fraction)
WORDS = Form("text in quotes", _words)
LINES = Form("a list of strings, one for each line", _lines)
POSITIONS = Form("a list of positions, each a tuple of `int`s", _positions)
ANYTHING = Form("anything", _anything)

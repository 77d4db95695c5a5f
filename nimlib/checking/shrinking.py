"""Smaller versions of a failing case, to try in its place. The biggest cuts come first."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from math import floor
from operator import xor
from typing import Any

from nimlib.checking.exercise import Case


def smaller(case: Case) -> Iterator[Case]:
    """Cases with fewer items or smaller numbers. The exercise may not allow all of them."""
    yield from _one_changed(case, _shorter)
    bits = reduce(int.__or__, _numbers(case), 0)
    if bits > 1:
        yield _masked(case, -1, shift=bits.bit_length() // 2)
        yield _masked(case, -1, shift=1)
    for mask in _masks(bits):  # the same columns of every number, so that a balance is kept
        yield _masked(case, mask)
    yield from _one_changed(case, _lesser)


def _one_changed(items: Any, change: Any) -> Iterator[Any]:
    """Copies of `items`, each with one item replaced by something that `change` gives for it."""
    for i, item in enumerate(items):
        yield from ((*items[:i], other, *items[i + 1 :]) for other in change(item))


def _shorter(items: Any) -> Iterator[Any]:
    """Versions of a tuple or a string with some of the items removed or simplified."""
    if not isinstance(items, tuple | str):
        return
    are_heaps = all(type(item) is int for item in items)
    width = len(items)
    while width:
        for start in range(0, len(items), width):
            before, run, after = items[:start], items[start : start + width], items[start + width :]
            yield (*before, *after) if isinstance(items, tuple) else f"{before}{after}"
            if are_heaps and len(run) > 1:
                for heaps in _simpler_heaps(run):
                    yield (*before, *heaps, *after)
        width = width // 2 if width != 3 else 2
    if are_heaps and len(items) < 50:
        for value in sorted({item for item in items if items.count(item) > 1}):
            yield tuple(item for item in items if item != value)
    elif isinstance(items, tuple):
        yield from _one_changed(items, _shorter)


def _simpler_heaps(heaps: Any) -> Iterator[tuple[int, ...]]:
    """One heap with the same nim-sum; then as many tiny heaps, for a bug about their number."""
    yield (reduce(xor, heaps),)
    if max(heaps) > 1:
        yield (0,) * len(heaps)
        yield (1,) * len(heaps)


def _lesser(value: Any) -> Iterator[Any]:
    """Versions of a value with one of its numbers made smaller or simpler."""
    if isinstance(value, tuple):
        yield from _one_changed(value, _lesser)
    elif isinstance(value, Fraction):
        coarser = (
            Fraction(floor(value * 2**d), 2**d) for d in range(value.denominator.bit_length())
        )
        yield from (other for other in coarser if other.denominator < value.denominator)
        if abs(value) >= 2:
            yield value - int(value / 2)
    elif isinstance(value, int):
        steps = (value - (value >> d) for d in range(value.bit_length()))
        yield from dict.fromkeys([*steps, *(value & mask for mask in _masks(value))])


def _masks(bits: int) -> Iterator[int]:
    """Masks that each clear some of these bits: long runs first, and then one at a time."""
    width = bits.bit_length()
    while width > 1:
        width //= 2
        runs = (((1 << width) - 1) << start for start in range(0, bits.bit_length(), width))
        yield from (~run for run in runs if run & bits)


def _numbers(value: Any) -> Iterator[int]:
    if isinstance(value, tuple):
        yield from (number for item in value for number in _numbers(item))
    elif isinstance(value, int):
        yield value


def _masked(value: Any, mask: int, shift: int = 0) -> Any:
    if isinstance(value, tuple):
        return tuple(_masked(item, mask, shift) for item in value)
    return (value & mask) >> shift if isinstance(value, int) else value

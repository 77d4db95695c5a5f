"""The arithmetic of Grundy values, exact on integers of any size."""

from collections.abc import Iterable
from functools import reduce
from operator import xor

from nimlib.games import speed
from nimlib.validation import heap_sizes, whole, wholes


def nim_sum(heaps: Iterable[int]) -> int:
    """The xor of the sizes.

    >>> nim_sum([3, 5, 8])
    14
    """
    return reduce(xor, heap_sizes(heaps), 0)


def mex(values: Iterable[int]) -> int:
    """The least of 0, 1, 2, ... that is not among the values.

    >>> mex([0, 1, 3])
    2
    """
    seen = set(wholes(values, "A value"))
    value = 0
    while value in seen:
        value += 1
    return value


def nim_product(a: int, b: int) -> int:
    """The product that, with xor as addition, makes the whole numbers a field.

    >>> nim_product(2, 2), nim_product(8, 8)
    (3, 13)
    """
    return speed.nim_product(whole(a, "A factor"), whole(b, "A factor"))

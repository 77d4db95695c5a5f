"""The arithmetic of Grundy values, exact on integers of any size."""

from collections.abc import Iterable

from nimlib.games.speed import multiplication
from nimlib.validation import heap_sizes, whole, wholes


def nim_sum(heaps: Iterable[int]) -> int:
    """The nim-sum of some heap sizes: their xor, which is binary addition without carrying.

    A position of Nim is lost for the player to move exactly when its nim-sum is 0.

    >>> nim_sum([3, 5, 8])  # 0011 ^ 0101 ^ 1000 = 1110
    14
    >>> nim_sum([1, 2, 3])
    0
    """
    total = 0
    for size in heap_sizes(heaps):
        total ^= size
    return total


def mex(values: Iterable[int]) -> int:
    """The minimum excluded value: the smallest of 0, 1, 2, ... that isn't among `values`.

    >>> mex([0, 1, 3]), mex([1, 2]), mex([])
    (2, 0, 0)
    """
    seen = set(wholes(values, "A value"))
    value = 0
    while value in seen:
        value += 1
    return value


def nim_product(a: int, b: int) -> int:
    """The nim product of a and b.

    With the nim-sum as addition, this multiplication makes 0, 1, 2, ... a field. By definition it's
    the mex of (x ⊗ b) ⊕ (a ⊗ y) ⊕ (x ⊗ y) over all x < a and y < b. That would be far too slow
    for large numbers, so `nimlib.games.speed` works it out another way.

    >>> nim_product(2, 2), nim_product(8, 8)
    (3, 13)
    """
    return multiplication.nim_product(whole(a, "A factor"), whole(b, "A factor"))

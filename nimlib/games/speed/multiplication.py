"""Nim multiplication, by splitting at Fermat powers and then using tables of logarithms."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache

from nimlib.budget import checkpoint, limited


def nim_product(a: int, b: int) -> int:
    """The nim product of two whole numbers. Only a very long one needs a time limit."""
    if min(a, b) > 1 and (a | b) >> 1024:  # one of them has over 1024 bits
        return _long_product(a, b)
    return _product(a, b)


@limited("This nim product")
def _long_product(a: int, b: int) -> int:
    checkpoint()
    return _by_halves(a, b, nim_product)


def _product(a: int, b: int) -> int:
    if a < 2 or b < 2:
        return a * b
    if (a | b) >> 32:
        return _by_halves(a, b, _product)
    # This is `_by_halves` at F = 2**16, with each of its four products read from the tables.
    power, log = _logarithms()
    a1, a0, b1, b0 = a >> 16, a & 0xFFFF, b >> 16, b & 0xFFFF
    low = power[log[a0] + log[b0]]
    high = power[log[a1 ^ a0] + log[b1 ^ b0]] ^ low
    carry = power[log[power[log[a1] + log[b1]]] + log[0x8000]]
    return (high << 16) | (low ^ carry)


def _by_halves(a: int, b: int, times: Callable[[int, int], int]) -> int:
    """Split both numbers at a Fermat power F = 2**half, as a = a1·F + a0 and b = b1·F + b0.

    As F·F = F + F/2, the product is (a1·b1 + a1·b0 + a0·b1)·F + a0·b0 + a1·b1·F/2, and the
    bracket is (a1 + a0)(b1 + b0) + a0·b0.
    """
    bits = (a | b).bit_length()
    half = 1 << ((bits - 1).bit_length() - 1)  # the largest power of 2 below `bits`
    mask = (1 << half) - 1
    a1, a0, b1, b0 = a >> half, a & mask, b >> half, b & mask
    low = times(a0, b0)
    high = times(a1 ^ a0, b1 ^ b0) ^ low
    carry = times(times(a1, b1), 1 << (half - 1))
    return (high << half) | (low ^ carry)


@cache
def _logarithms() -> tuple[Sequence[int], Sequence[int]]:
    """The nimbers from 1 to 65535 are the powers of 258, so there a product is a sum of logs.

    The powers are listed twice and then padded with zeros, into which the log of 0 points. So
    power[log[a] + log[b]] is the product of any a and b below 65536.
    """

    @cache
    def slowly(a: int, b: int) -> int:
        return a * b if a < 2 or b < 2 else _by_halves(a, b, slowly)

    order = 65535
    power = array("H", [0]) * (4 * order + 1)
    log = array("L", [2 * order]) * (order + 1)
    value = 1
    for exponent in range(order):
        power[exponent] = power[exponent + order] = value
        log[value] = exponent
        value = slowly(value & 0xFF00, 258) ^ slowly(value & 0xFF, 258)
    return power, log

"""Sieves, array code and tables: quick ways to values that the other modules define.

Nothing here is needed to understand the games.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from operator import xor
from typing import Any

from nimlib.budget import checkpoint, limited, with_checkpoints
from nimlib.webassembly import IN_BROWSER

# Subtraction games. A set of heap sizes is the bits of one integer, so a shift moves them all.

_NARROW = 1024  # up to this width, a window of sizes is solved one loser at a time


@limited("The table of values")
def subtraction_wins(moves: tuple[int, ...], size: int) -> bool:
    """One heap needs only the zeros of the table."""
    return not _losing((2 << size) - 1, size + 1, moves, _as_bits(moves, size + 1)) >> size


def subtraction_values(moves: tuple[int, ...], size: int) -> list[int]:
    """The mex rule, a value at a time.

    The heaps of value 0 are the losing ones. Strike them out, and those of value 1 are the losing
    ones among the rest; and so on.
    """
    values, mask = [0] * size, _as_bits(moves, size)
    unvalued, value = (1 << size) - 1, 0
    while unvalued:
        layer = _losing(unvalued, size, moves, mask)
        unvalued ^= layer
        for heap in _members(layer):
            values[heap] = value
        value += 1
    return values


def _losing(heaps: int, width: int, moves: tuple[int, ...], mask: int) -> int:
    """The losing sizes, in the game played on the set `heaps` of sizes below `width`.

    Solve the lower half; strike from the upper half each size with a move to a loser; solve that.
    `mask` is the moves as a set of bits.
    """
    near = mask & ((1 << _NARROW) - 1) | 1

    @lru_cache(maxsize=1 << 12)  # windows repeat once the game is periodic
    def window(free: int, width: int) -> int:
        if not free or width <= moves[0]:
            return free
        checkpoint()
        if width <= _NARROW:
            return _sieve(free, near)
        half = width // 2
        low = window(free & ((1 << half) - 1), half)
        # Add each move to all the losers, or each loser to all the moves, whichever is less work.
        count = bisect_left(moves, width)
        if low.bit_count() < count // 4:
            sizes, shifts = mask & ((1 << width) - 1), _members(low)
        else:
            sizes, shifts = low, iter(moves[:count])
        winning = 0
        for shift in with_checkpoints(shifts) if count > 1000 else shifts:
            winning |= sizes << shift
        return low | window((free & ~winning) >> half, half) << half

    try:
        return window(heaps, 1 << (width - 1).bit_length())
    finally:
        window.cache_clear()


def _sieve(free: int, near: int) -> int:
    """The least free size loses. Strike it out with each size that has a move to it; repeat."""
    losers = 0
    while free:
        least = free & -free
        losers |= least
        free ^= free & near << least.bit_length() - 1
    return losers


def _as_bits(moves: tuple[int, ...], width: int) -> int:
    """The set of the moves below `width`."""
    below = moves[: bisect_left(moves, width)]
    data = bytearray(max(below, default=0) // 8 + 1)
    for move in below:
        data[move // 8] |= 1 << move % 8
    return int.from_bytes(data, "little")


def _members(sizes: int) -> Iterator[int]:
    digits, size = f"{sizes:b}"[::-1], -1
    while (size := digits.find("1", size + 1)) >= 0:
        yield size


# Take-and-break games, and periods.

_BYTES = bytes(range(256))
_SHORT_TABLE = 640  # up to here numpy is not worth its import


def breaking_values(
    known: list[int], size: int, digits: tuple[int, ...], splits: Callable[[int], int]
) -> list[int]:
    """With a mirror image of the table, the values of all splits of a heap are one array xor."""
    if size <= _SHORT_TABLE or IN_BROWSER:  # where numpy would be a download
        return _plain_breaking_values(known, size, digits, splits)
    import numpy as np

    table: Any = np.zeros(size, np.uint8 if max(known, default=0) < 256 else np.int32)
    table[: len(known)] = known
    mirror = table[::-1].copy()
    rules = [(take, digit) for take, digit in enumerate(digits) if digit]
    for n in with_checkpoints(range(len(known), size)):
        reached = [table[:0]]
        for take, digit in rules:
            rest = n - take
            if (digit & 1 and rest == 0) or (digit & 2 and rest > 0):
                reached.append(table[rest : rest + 1])
            if digit & 4 and (count := splits(rest)):
                reached.append(table[1 : count + 1] ^ mirror[size - rest :][:count])
        found = np.concatenate(reached)
        if found.itemsize == 1:  # common values show in a short sample; only the rest need a scan
            data = found.tobytes()
            value = next((v for v in _BYTES.translate(None, data[:512]) if v not in data), 256)
        else:
            value = int(np.append(np.bincount(found), 0).argmin())
        if value == 256 and table.dtype == np.uint8:
            table, mirror = table.astype(np.int32), mirror.astype(np.int32)
        table[n] = mirror[size - 1 - n] = value
    return list(table.tolist())


def _plain_breaking_values(
    known: list[int], size: int, digits: tuple[int, ...], splits: Callable[[int], int]
) -> list[int]:
    """The same with long integers for arrays: one for each binary digit, and one for its mirror."""
    table = list(known)
    width = max(table, default=0).bit_length()
    columns = ["".join(["01"[value >> place & 1] for value in table]) for place in range(width)]
    planes = [[int(column[::-1], 2), int(column, 2)] for column in columns]
    rules = [(take, digit) for take, digit in enumerate(digits) if digit]

    @lru_cache(maxsize=2 * len(digits))
    def look_at(rest: int) -> tuple[set[int], int, list[tuple[int, int]]]:
        """The first splits' values; all splits as bits; those with a 0 and a 1 in each place."""
        count = splits(rest)
        few, every, shift = min(count, 48), (1 << count) - 1, len(table) - rest
        sample = set(map(xor, table[1 : few + 1], reversed(table[rest - few : rest])))
        ones = [(forward >> 1 ^ mirror >> shift) & every for forward, mirror in planes]
        return sample, every, [(bits ^ every, bits) for bits in ones]

    def a_split_has(value: int, rests: list[int]) -> bool:
        for _, matching, places in map(look_at, rests):
            for place, bits in enumerate(places):
                matching &= bits[value >> place & 1]
            if matching and not value >> len(places):
                return True
        return False

    for n in with_checkpoints(range(len(known), size)):
        reached, rests = set(), []
        for take, digit in rules:
            rest = n - take
            if (digit & 1 and rest == 0) or (digit & 2 and rest > 0):
                reached.add(table[rest])
            if digit & 4 and rest > 1:
                reached |= look_at(rest)[0]
                rests.append(rest)
        value = 0
        while value in reached or a_split_has(value, rests):
            value += 1
        table.append(value)
        planes += [[0, 0] for _ in range(len(planes), value.bit_length())]
        for place, plane in enumerate(planes):
            plane[1] <<= 1
            if value >> place & 1:
                plane[0] |= 1 << n
                plane[1] |= 1
    return table


def last_repeat(values: list[int], window: int) -> tuple[int, int] | None:
    """The least shift at which the last `window` values occurred before, and where it starts.

    The result (start, shift) has values[n + shift] == values[n] from `start` to the list's end.
    """
    if window >= len(values):
        return None
    text = "".join(map(chr, reversed(values)))  # str.find takes linear time
    shift = text.find(text[:window], 1)
    if shift < 0:
        return None
    start = len(values) - window - shift
    while start > 0 and values[start - 1] == values[start - 1 + shift]:
        start -= 1
    return start, shift


# Nim multiplication.


def nim_product(a: int, b: int) -> int:
    if min(a, b) > 1 and (a | b) >> 1024:  # doubling the digits takes four times as long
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
    return high << 16 | low ^ power[log[power[log[a1] + log[b1]]] + log[0x8000]]


def _by_halves(a: int, b: int, times: Callable[[int, int], int]) -> int:
    """Split both numbers at a Fermat power F = 2**half, as a = a1·F + a0 and b = b1·F + b0.

    As F·F = F + F/2, the product is (a1·b1 + a1·b0 + a0·b1)·F + a0·b0 + a1·b1·F/2, and the
    bracket is (a1 + a0)(b1 + b0) + a0·b0.
    """
    half = 1 << ((a | b).bit_length() - 1).bit_length() - 1
    mask = (1 << half) - 1
    a1, a0, b1, b0 = a >> half, a & mask, b >> half, b & mask
    low = times(a0, b0)
    high = times(a1 ^ a0, b1 ^ b0) ^ low
    return high << half | low ^ times(times(a1, b1), 1 << half - 1)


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
    power, log = array("H", [0]) * (4 * order + 1), array("L", [2 * order]) * (order + 1)
    value = 1
    for exponent in range(order):
        power[exponent] = power[exponent + order] = value
        log[value] = exponent
        value = slowly(value & 0xFF00, 258) ^ slowly(value & 0xFF, 258)
    return power, log

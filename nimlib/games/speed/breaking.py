"""The Grundy values of take-and-break games, with all the splits of a heap tried at once.

A heap of n splits into a and n - a. So the values of all its splits are the xor of the table with
its own mirror image.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import xor
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.webassembly import IN_BROWSER

_BYTES = bytes(range(256))
_SHORT_TABLE = 640  # up to here numpy is not worth its import


def breaking_values(
    known: list[int], size: int, digits: tuple[int, ...], splits: Callable[[int], int]
) -> list[int]:
    """Extend the `known` values to `size` of them, for the game with these octal `digits`.

    `splits(n)` is the number of ways to split n stones into two heaps.
    """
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
        # Take the mex. Most values turn up in the first 512, so only the others need a full scan.
        if found.itemsize == 1:
            data = found.tobytes()
            not_seen_early = _BYTES.translate(None, data[:512])
            value = next((v for v in not_seen_early if v not in data), 256)
        else:
            value = int(np.append(np.bincount(found), 0).argmin())
        if value == 256 and table.dtype == np.uint8:
            table, mirror = table.astype(np.int32), mirror.astype(np.int32)
        table[n] = mirror[size - 1 - n] = value
    return list(table.tolist())


def _plain_breaking_values(
    known: list[int], size: int, digits: tuple[int, ...], splits: Callable[[int], int]
) -> list[int]:
    """The same without numpy, using long integers as arrays of bits.

    Each binary place has a *plane*: that digit of every value in the table, as one integer read
    forwards and another read backwards.
    """
    table = list(known)
    width = max(table, default=0).bit_length()
    columns = [
        "".join(["1" if (value >> place) & 1 else "0" for value in table]) for place in range(width)
    ]
    planes = [[int(column[::-1], 2), int(column, 2)] for column in columns]
    rules = [(take, digit) for take, digit in enumerate(digits) if digit]

    @lru_cache(maxsize=2 * len(digits))
    def splits_of(rest: int) -> tuple[set[int], int, list[tuple[int, int]]]:
        """What we need to know about the ways to split `rest` stones.

        That's the values of the first few splits; the bit set of all the splits; and for each
        binary place, the bit sets of the splits whose value has a 0 there and a 1 there.
        """
        count = splits(rest)
        few = min(count, 48)
        every = (1 << count) - 1
        shift = len(table) - rest
        sample = set(map(xor, table[1 : few + 1], reversed(table[rest - few : rest])))
        ones = [((forward >> 1) ^ (mirror >> shift)) & every for forward, mirror in planes]
        return sample, every, [(bits ^ every, bits) for bits in ones]

    def a_split_has(value: int, rests: list[int]) -> bool:
        for _, matching, places in map(splits_of, rests):
            for place, bits in enumerate(places):
                matching &= bits[(value >> place) & 1]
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
                reached |= splits_of(rest)[0]
                rests.append(rest)
        value = 0
        while value in reached or a_split_has(value, rests):
            value += 1
        table.append(value)
        planes += [[0, 0] for _ in range(len(planes), value.bit_length())]
        for place, plane in enumerate(planes):
            plane[1] <<= 1
            if (value >> place) & 1:
                plane[0] |= 1 << n
                plane[1] |= 1
    return table

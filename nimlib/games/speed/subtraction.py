"""Subtraction games, solved with bit sets.

A set of heap sizes is held as the bits of one integer, so one shift applies a move to all of them.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from nimlib.budget import checkpoint, limited, with_checkpoints

_NARROW = 1024  # up to this width, a window of sizes is solved one loser at a time


@limited("The table of values")
def subtraction_wins(moves: tuple[int, ...], size: int) -> bool:
    """Does the first player win on one heap? That needs only the losing sizes, not every value."""
    width = size + 1
    all_sizes = (1 << width) - 1
    losing = _losing(all_sizes, width, moves, _as_bits(moves, width))
    return losing >> size == 0


def subtraction_values(moves: tuple[int, ...], size: int) -> list[int]:
    """The Grundy values of the heaps below `size`: first all the 0s, then all the 1s, and so on.

    The heaps of value 0 are the losing ones. Once they're struck out, the heaps of value 1 are the
    losing ones among the rest.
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

    We solve the lower half, strike out of the upper half every size with a move to a losing one,
    and then solve what's left of that half. `mask` is the moves as a set of bits.
    """
    small_moves = (mask & ((1 << _NARROW) - 1)) | 1  # with 0, so a loser strikes itself out

    @lru_cache(maxsize=1 << 12)  # windows repeat once the game is periodic
    def window(free: int, width: int) -> int:
        if not free or width <= moves[0]:
            return free
        checkpoint()
        if width <= _NARROW:
            return _sieve(free, small_moves)
        half = width // 2
        low = window(free & ((1 << half) - 1), half)
        # Add each move to all the losers, or each loser to all the moves, whichever is less work.
        count = bisect_left(moves, width)
        if low.bit_count() < count // 4:
            sizes, shifts = mask & ((1 << width) - 1), _members(low)
        else:
            sizes, shifts = low, iter(moves[:count])
        winning = 0
        if count > 1000:
            shifts = with_checkpoints(shifts)
        for shift in shifts:
            winning |= sizes << shift
        high = window((free & ~winning) >> half, half)
        return low | (high << half)

    try:
        return window(heaps, 1 << (width - 1).bit_length())
    finally:
        window.cache_clear()


def _sieve(free: int, small_moves: int) -> int:
    """The smallest free size loses. Strike it out, with every size that can move to it; repeat."""
    losers = 0
    while free:
        least = free & -free
        losers |= least
        free ^= free & (small_moves << (least.bit_length() - 1))
    return losers


def _as_bits(moves: tuple[int, ...], width: int) -> int:
    """The set of the moves below `width`."""
    below = moves[: bisect_left(moves, width)]
    data = bytearray(max(below, default=0) // 8 + 1)
    for move in below:
        data[move // 8] |= 1 << (move % 8)
    return int.from_bytes(data, "little")


def _members(sizes: int) -> Iterator[int]:
    """The members of a bit set, in increasing order."""
    digits, size = f"{sizes:b}"[::-1], -1
    while (size := digits.find("1", size + 1)) >= 0:
        yield size

"""Large Nim positions for testing answers.

A random position is nearly always a win, so nearly any wrong answer gets it right. These are
losses, and wins that are one binary digit away from a loss, at every size.
"""

from collections.abc import Callable, Iterator
from random import Random

from nimlib import nim_sum
from nimlib.games.heaps import apply_cut
from nimlib.validation import Heaps

TOP = 10**18
COLUMNS = range(3, TOP.bit_length())
"""Column c is worth 2**c. The small cases cover those below."""


def heaps_within(count: int, least: int = 1, size: int = TOP) -> Callable[..., bool]:
    """For `Program.allows`: from `least` to `count` heaps, with none above `size`."""
    return lambda heaps, *_: least <= len(heaps) <= count and max(heaps, default=0) <= size


def in_order(count: int, size: int = TOP) -> Callable[..., bool]:
    """For `Program.allows`: different places from 1 to `size`, from left to right."""
    fits = heaps_within(count, 0, size)
    return lambda places: fits(places) and all(a < b for a, b in zip((0, *places), places))


def random_heap(random: Random, column: int) -> int:
    """A random heap whose leftmost 1 is in this column."""
    return random.randint(2**column, min(2 ** (column + 1) - 1, TOP))


def balanced(random: Random, count: int, column: int) -> Heaps:
    """`count` random heaps with the nim-sum 0, whose leftmost 1 is in this column."""
    while True:
        most = min(2 ** (column + 1), TOP + 1)
        heaps = [random_heap(random, column), *(random.randrange(most) for _ in range(count - 2))]
        if (last := nim_sum(heaps)) <= TOP:
            heaps.insert(random.randrange(count), last)
            return tuple(heaps)


def flipped(random: Random, heaps: Heaps, column: int) -> Heaps:
    """The same heaps, but with the digit in this column flipped in one of them."""
    i = random.choice([i for i, size in enumerate(heaps) if size ^ 2**column <= TOP])
    return apply_cut(heaps, (i, heaps[i] ^ 2**column))


def growing_counts(most: int) -> list[int]:
    """Numbers of heaps to try, growing to `most`."""
    return [n for n in (10, 30, 100, 300, 1000, 3000, 10_000, 30_000) if n < most] + [most]


def growing_heaps(random: Random, count: int = 1000) -> Iterator[tuple[Heaps]]:
    """Heaps that grow to `TOP` stones, and then to `count` heaps."""
    for column in COLUMNS:
        even = balanced(random, random.randint(3, 6), column)
        yield (even,)
        yield from ((flipped(random, even, c),) for c in (column, 0, random.randrange(column)))
        yield ((2**column,),)
        yield ((2, 2**column - 3),)  # a nim-sum of all ones, which a float rounds up
        yield (tuple(random_heap(random, column - less) for less in random.choices(range(3), k=5)),)
    yield from ((heaps,) for heaps in ((TOP,), (TOP, TOP), (TOP, TOP - 1)))
    for n in growing_counts(count):
        even = balanced(random, n, COLUMNS[-1] - 2)
        yield (even,)
        yield (flipped(random, even, 0),)
        for i in n // 2, n - 1:  # the only winning move is in this heap
            yield (apply_cut(even, (i, even[i] + 2 ** COLUMNS[-1])),)
        if n <= 3000 or n == count:  # and here, only in the smallest heap, or in a middling one
            doubles = tuple(2 * size for size in even)
            for i in map(doubles.index, (min(doubles), sorted(doubles)[n // 2])):
                yield (apply_cut(doubles, (i, doubles[i] + 1)),)

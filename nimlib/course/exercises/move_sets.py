"""Heaps and move sets on which a program for a subtraction game is tried."""

from collections.abc import Iterator
from random import Random

from nimlib import Subtraction
from nimlib.course.exercises.cases import MOVE_SETS
from nimlib.course.exercises.scales import TOP, random_heap
from nimlib.validation import Heaps

Case = tuple[int, Heaps]


def alice_wins(x: int, moves: Heaps) -> bool:
    return Subtraction(moves).first_wins([x])


def moves_within(moves: Heaps, count: int, most: int) -> bool:
    """Whether there are from 1 to `count` moves, each from 1 to `most`."""
    return 0 < len(moves) <= count and all(0 < move <= most for move in moves)


def small_cases() -> list[Case]:
    return [(x, moves) for x in range(25) for moves in MOVE_SETS]


def critical_heaps(x: int, moves: Heaps) -> list[int]:
    """Heaps of x or a little less that expose mistakes.

    There is a losing heap, and for each move, a heap from which only that move wins.
    """
    game, low = Subtraction(moves), max(0, x - 4 * max(moves) - 60)
    first = max(0, low - max(moves))
    wins = dict(enumerate(game.part_values(tuple(range(first, x + 1))), first))
    found = {}
    for n in range(low, x + 1):
        if len(ways := {move for move in moves if move <= n and not wins[n - move]}) < 2:
            found[min(ways, default=0)] = n
    return sorted(found.values())


# Of all the sets of moves up to 12: one for each period above 24, and those that settle last.
LONG_PERIODS = [
    *((1, 4, 7, 8), (2, 5, 7, 9), (2, 3, 6, 8, 9), (2, 3, 6, 7, 9), (1, 4, 7, 8, 11)),
    *((2, 6, 8, 11), (1, 4, 9, 10), (2, 4, 7, 9, 11), (1, 6, 9, 10), (1, 4, 7, 10, 11)),
    *((1, 3, 4, 6, 8, 9, 12), (2, 5, 6, 9, 11), (2, 5, 7, 12), (2, 9, 11), (2, 9, 11, 12)),
    *((2, 5, 6, 7, 8, 11, 12), (1, 8, 11, 12), (2, 5, 6, 7, 11, 12), (3, 7, 10), (3, 7, 10, 11)),
    *((2, 7, 9, 12), (2, 3, 9, 11), (3, 4, 8, 11, 12), (3, 8, 11), (3, 8, 11, 12), (1, 6, 11, 12)),
]
LATE = [(2, 4, 7), (4, 6, 11), (3, 4, 5, 8, 12), (4, 9, 11)]


def huge_cases(random: Random) -> Iterator[Case]:
    yield from ((x, moves) for x in range(25, 45) for moves in LATE)
    short = [(1, 12), *((a, 12) for a in range(3, 12, 2)), (11,), (12,), tuple(range(1, 13))]
    for column in range(6, 60):
        moves = tuple(random.sample(range(1, 13), 3))
        yield from ((x, moves) for x in critical_heaps(random_heap(random, column), moves)[:3])
        late = LATE[-1]  # a heap that ends in the digits of a small one, but has the other label
        unlike = (n for n in range(38) if alice_wins(n, late) != alice_wins(2**column + n, late))
        yield 2**column + next(unlike), late
    for moves in [*LATE, *short, *LONG_PERIODS]:
        for top, order in (TOP, moves), (random.randrange(TOP), moves[::-1]):
            yield from ((x, order) for x in critical_heaps(top, moves))


def long_games(random: Random) -> Iterator[Case]:
    for x in (30, 40, 70, 100, 300, 1000, 3000):
        for count, most in (3, 9), (4, 9 + x // 20), (10, x // 2):
            moves = tuple(random.sample(range(1, most + 1), count))
            yield from ((n, moves) for n in critical_heaps(x, moves)[-4:])
    yield from ((10_000, (1,)), (10_000, (1, 10_000)), (9999, (10_000, 2)))
    yield 10_000, tuple(random.sample(range(1, 200), 10))

"""Your own game."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import prod
from random import Random
from typing import Any

from nimlib import ImpartialGame, Nim, draw
from nimlib.checking.forms import NUMBERS, POSITIONS, TRUTH
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle
from nimlib.exercises.cases import all_heaps, move_fault, searched, small_heaps
from nimlib.exercises.scales import COLUMNS, TOP, counts, flipped, heaps_within, reaching
from nimlib.validation import Heaps, brief
from nimlib.views.figure import Figure, remark, stack

NO_OPTIONS = (
    "no option is ever given. If the function has both `@cache` and `yield`, drop one of them: a "
    "generator can be read only once."
)


def moore_options(heaps: tuple[int, ...]) -> set[tuple[int, ...]]:
    found = set()
    for i, j in combinations(range(len(heaps)), 2):
        for a, b in product(range(heaps[i] + 1), range(heaps[j] + 1)):
            found.add((*heaps[:i], a, *heaps[i + 1 : j], b, *heaps[j + 1 :]))
    if len(heaps) == 1:
        found = {(left,) for left in range(heaps[0])}
    return found - {tuple(heaps)}


def moore_wins(heaps: list[int]) -> bool:
    columns = range(max(heaps, default=0).bit_length())
    return any(sum(size >> d & 1 for size in heaps) % 3 != 0 for d in columns)


def fibonacci_options(position: tuple[int, int]) -> list[tuple[int, int]]:
    stones, most = position
    return [(stones - take, 2 * take) for take in range(1, min(stones, most) + 1)]


def fibonacci_wins(stones: int, most: int) -> bool:
    fibonacci = [1, 2]
    while fibonacci[-1] < stones:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    smallest = None
    for term in reversed(fibonacci):
        if term <= stones:
            stones, smallest = stones - term, term
    return smallest is not None and smallest <= most


class _Chomp(ImpartialGame):
    def options(self, rows: Heaps) -> Iterable[Heaps]:
        bites = [(r, c) for r, length in enumerate(rows) for c in range(length)][1:]
        return [(*rows[:r], *(min(length, c) for length in rows[r:])) for r, c in bites]


class _Moore(ImpartialGame):
    def options(self, heaps: Heaps) -> Iterable[Heaps]:
        return sorted(moore_options(heaps))


class _Fibonacci(ImpartialGame):
    def options(self, position: tuple[int, int]) -> Iterable[Heaps]:
        return fibonacci_options(position)


def _bite_fault(rows: Heaps) -> str | None:
    return move_fault(_Chomp(), (5, 5, 5), rows + (0,) * (3 - len(rows)))


def _changed_heaps(heaps: Heaps, *counts: int) -> list[Heaps]:
    smaller = product(*(range(size + 1) for size in heaps))
    return [after for after in smaller if sum(a != b for a, b in zip(heaps, after)) in counts]


def _options_fault(given: tuple[Heaps, ...], right: Iterable[Heaps]) -> str | None:
    if extra := set(given) - set(right):
        return f"But `{brief(min(extra))}` is not an option."
    if missing := set(right) - set(given):
        return f"The option `{brief(min(missing))}` is missing."
    return None


def _column_counts(heaps: Heaps) -> list[int]:
    width = max(heaps, default=0).bit_length()
    return [column.count("1") for column in zip(*(f"{size:0{width}b}" for size in heaps))]


def _moore_shown(heaps: Heaps) -> Figure:
    small = prod(size + 1 for size in heaps) <= 700
    return stack(draw(Nim(), heaps, "powers"), searched(_Moore(), heaps) if small else None)


def _moore_loss(random: Random, count: int, column: int) -> Heaps:
    """Each column gets a multiple of 3 ones. The gap below the leftmost keeps heaps within TOP."""
    heaps = [0] * count
    for c in [*range(min(column, COLUMNS[-1] - 1)), column]:
        for i in random.sample(range(count), 3 * random.randint(c == column, count // 3)):
            heaps[i] += 2**c
    return tuple(heaps)


def _moore_cases(random: Random) -> Iterator[tuple[Heaps]]:
    sizes = [(random.randint(4, 7), c) for c in COLUMNS] + [(n, COLUMNS[-1]) for n in counts(900)]
    for count, column in sizes:
        lost = _moore_loss(random, count, column)
        yield (lost,)
        yield from ((flipped(random, lost, c),) for c in (column, 0, random.randrange(column)))
        yield from (((2**column,) * times,) for times in (1, 2, count, count - 1))
        yield ((*[0] * (count - 1), 2**column),)


def _zeckendorf(stones: int) -> list[int]:
    terms = []
    while stones:
        term, following = 1, 2
        while following <= stones:
            term, following = following, term + following
        terms.append(term)
        stones -= term
    return terms


def _fibonacci_cases(random: Random) -> Iterator[tuple[int, int]]:
    for stones in (40, 60, 100, 300, *(reaching(random, column) for column in COLUMNS[6:]), TOP):
        terms = _zeckendorf(stones)
        for count in 1, (len(terms) + 1) // 2, len(terms):
            yield from ((sum(terms[:count]), max(1, terms[count - 1] - less)) for less in (0, 1))
        yield stones, 2 ** (stones.bit_length() - 1)


def _twice(cases: list[Any]) -> list[Any]:
    """The solver may ask for a position's options more than once."""
    return cases * 2


EXERCISES = [
    Gaps(
        name="square-chomp-proof",
        text="This leaves an L, with two [equal|unequal] arms. A later bite that avoids the "
        "poison shortens [one|both] of the arms, by any amount. So the rest of the game is "
        "[Kayles|Nim] with two heaps, and the position is [P|N].",
        gaps={
            "a": ("equal", "The bar was square."),
            "b": ("one", "Only the poisoned square belongs to both arms."),
            "c": ("Nim", "A move shortens one of two rows by any amount."),
            "d": ("P", "Recall two equal heaps."),
        },
        direction="Draw what is left of a 4 × 4 bar after that bite.",
        approach="Leave out the poisoned square, and count the squares in each arm.",
        skeleton="Two arms of 3 squares are the Nim position (3, 3).",
        why="Model proof. The bite leaves an L with two equal arms of n − 1 squares. A later bite "
        "shortens just one arm, by any amount. That is Nim with two equal heaps, a P-position, so "
        "the bite wins.",
    ),
    Puzzle(
        name="chomp-bite",
        form=NUMBERS,
        model=(5, 5, 3),
        fault=_bite_fault,
        direction="Strategy stealing will not tell you. Ask the solver.",
        approach="The bar is the position (5, 5, 5).",
        skeleton="Call `winning_moves` on it.",
        why="The only winning bite takes the last two squares of the top row. No general rule "
        "for such bites is known.",
    ),
    Program(
        name="moore-options",
        model=moore_options,
        returns=POSITIONS,
        truth=lambda heaps: _changed_heaps(heaps, 1, 2),
        fault=lambda given, heaps: _options_fault(given, _changed_heaps(heaps, 1, 2)),
        small=lambda: _twice([(heaps,) for heaps in all_heaps(3, 3)]),
        large=lambda random: [
            *((tuple(random.choices(range(5), k=count)),) for count in (4, 4, 5, 5)),
            *(((4,) * count,) for count in (1, 2, 5)),
        ],
        allows=heaps_within(5, size=4),
        as_written=True,
        needs="5 heaps of 4 stones",
        show=lambda heaps: draw(Nim(), heaps),
        misconceptions={
            NO_OPTIONS: same_as(lambda _: ()),
            "these are the moves of ordinary Nim. Two heaps may change at once.": same_as(
                lambda heaps: tuple(_changed_heaps(heaps, 1))
            ),
            "this always changes two heaps. Changing one is allowed too.": same_as(
                lambda heaps: tuple(_changed_heaps(heaps, 2))
            ),
            "the position itself is listed. A move must take at least one stone.": same_as(
                lambda heaps: tuple(_changed_heaps(heaps, 0, 1, 2))
            ),
        },
        direction="An option has no heap larger than before, and one or two smaller.",
        approach="`product` can list every position with no larger heap. Keep the right ones.",
        skeleton="""
def moore_options(heaps):
    for after in product(*(range(size + 1) for size in heaps)):
        changed = ...
        if ...:
            yield after
""",
        why="For each pair of heaps, try every pair of sizes that is no larger; one heap may stay "
        "as it is, but not both. A lone heap has no partner and is treated apart. Filtering all "
        "the smaller positions, as the hints suggest, is slower but just as right.",
    ),
    Program(
        name="moore-wins",
        model=moore_wins,
        returns=TRUTH,
        truth=lambda heaps: any(count % 3 for count in _column_counts(heaps)),
        small=small_heaps,
        large=_moore_cases,
        allows=heaps_within(900),
        needs="900 heaps, and 10¹⁸ stones in a heap",
        show=_moore_shown,
        misconceptions={"this is the rule for ordinary Nim.": same_as(Nim().first_wins)},
        direction="List the P-positions with four small heaps, and look at their xor tables.",
        approach="Count the ones in each column. In ordinary Nim the counts were multiples of 2.",
        skeleton="""
def moore_wins(heaps):
    for d in range(64):
        ones = sum(size >> d & 1 for size in heaps)
        if ...:
            return True
    return False
""",
        why="A position is P exactly when every column holds a multiple of 3 ones. A move from "
        "such a position breaks this: in the leftmost column that changes, one or two ones become "
        "zeros.\n\nFrom any other position it can be restored, column by column from the left. A "
        "heap that has already lost a 1 is smaller whatever follows, so its later digits are free. "
        "Say that f heaps are free, and the others have a count with the remainder r. If r is 0, "
        "write zeros. If r + f is 3 or more, write 3 − r ones in the free heaps. Otherwise clear "
        "r ones in other heaps, which makes r + f free heaps: never more than two.",
    ),
    Program(
        name="fibonacci-options",
        model=fibonacci_options,
        returns=POSITIONS,
        truth=lambda p: [(left, 2 * (p[0] - left)) for left in range(max(0, p[0] - p[1]), p[0])],
        small=lambda: _twice([((n, most),) for n in range(9) for most in range(1, 11)]),
        large=lambda _: [((40, 39),), ((100, 6),), ((20, 600),), ((1000, 999),), ((1000, 1000),)],
        allows=lambda p: len(p) == 2 and p[0] <= 1000 and p[1] >= 1,
        as_written=True,
        needs="1,000 stones",
        show=lambda p: remark(
            f"The most that a move can take is {min(p)}." if p[0] else "No stones, no move."
        ),
        misconceptions={
            NO_OPTIONS: same_as(lambda _: ()),
            "this stops one short: taking exactly the limit is allowed.": (
                lambda given, p: given == tuple(sorted(fibonacci_options((p[0], p[1] - 1))))
            ),
        },
        direction="A move is a number of stones to take. Two things limit it.",
        approach="After taking t, the stones go down by t, and the new limit is 2t.",
        skeleton="""
def fibonacci_options(position):
    stones, most = position
    return [(..., ...) for take in range(1, ... + 1)]
""",
        why="The limit is part of the position because it affects the moves. Whatever the rules "
        "must remember about the past has to be stored there.",
    ),
    Program(
        name="fibonacci-wins",
        model=fibonacci_wins,
        returns=TRUTH,
        truth=lambda stones, most: stones > 0 and _zeckendorf(stones)[-1] <= most,
        small=lambda: [(stones, most) for stones in range(23) for most in range(1, stones + 2)],
        large=_fibonacci_cases,
        allows=lambda stones, most: stones <= TOP and 1 <= most <= TOP,
        needs="10¹⁸ stones",
        show=lambda stones, most: searched(_Fibonacci(), (stones, most)) if stones <= 60 else None,
        direction="For each heap, search for the least limit that wins. List these for 1 to 30.",
        approach="Write the heap as a sum of Fibonacci numbers 1, 2, 3, 5, …, always taking the "
        "largest that fits. Compare with your list.",
        skeleton="""
def fibonacci_wins(stones, most):
    # 1. List the Fibonacci numbers up to stones.
    # 2. Subtract the largest that fits, again and again. Remember the last one.
    # 3. Compare it with most. Mind the empty heap.
    ...
""",
        why="Write the heap greedily as a sum of Fibonacci numbers; no two are neighbours, so each "
        "term is more than twice the next. The player to move wins exactly when the smallest term "
        "is within the limit. Taking it leaves a heap whose smallest term is more than twice the "
        "take, out of the opponent's reach.\n\nA player who cannot reach the smallest term F takes "
        "some t below F. The new smallest term s is that of F − t. If t were less than s/2, the "
        "terms of t would lie at least two places below s, and with those of F − t they would be "
        "a second greedy sum for F. There is only one, so s ≤ 2t, within reach.",
    ),
]

"""Your own game."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from random import Random
from typing import Any

from nimlib import Nim, draw
from nimlib.checking.forms import NUMBER, POSITIONS, TRUTH
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle
from nimlib.course.exercises.cases import all_heaps, searched, small_heaps
from nimlib.course.exercises.scales import (
    COLUMNS,
    TOP,
    flipped,
    growing_counts,
    heaps_within,
    random_heap,
)
from nimlib.games.projects import FibonacciNim, MooreNim
from nimlib.validation import Heaps, brief
from nimlib.views.figure import Figure, remark, stack

NO_OPTIONS = (
    "no option is ever given. If the function has both `@cache` and `yield`, drop one of them: a "
    "generator can be read only once."
)


def moore_options(heaps: tuple[int, ...]) -> set[tuple[int, ...]]:
    found = set()
    for once in Nim().options(heaps):
        found.add(once)
        for twice in Nim().options(once):
            found.add(twice)
    return found


def moore_wins(heaps: list[int]) -> bool:
    for d in range(60):  # 10**18 has 60 binary digits
        ones = 0
        for size in heaps:
            ones += size // 2**d % 2
        if ones % 3 != 0:
            return True
    return False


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


def _halving_fault(heap: int) -> str | None:
    if heap <= 10**6:
        return "The heap must have more than a million stones."
    if heap & (heap + 1):
        return "That heap is an N-position. See how each small P-position gives the next."
    return None if heap // 2 <= 10**6 else "That is a P-position, but a smaller one would do."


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
    return stack(draw(Nim(), heaps, "powers"), searched(MooreNim(), heaps) if small else None)


def _moore_loss(random: Random, count: int, column: int) -> Heaps:
    """Each column gets a multiple of 3 ones. The gap below the leftmost keeps heaps within TOP."""
    heaps = [0] * count
    for c in [*range(min(column, COLUMNS[-1] - 1)), column]:
        fewest = 1 if c == column else 0
        for i in random.sample(range(count), 3 * random.randint(fewest, count // 3)):
            heaps[i] += 2**c
    return tuple(heaps)


def _moore_cases(random: Random) -> Iterator[tuple[Heaps]]:
    sizes = [(random.randint(4, 7), c) for c in COLUMNS] + [
        (n, COLUMNS[-1]) for n in growing_counts(900)
    ]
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
    for stones in (40, 60, 100, 300, *(random_heap(random, column) for column in COLUMNS[6:]), TOP):
        terms = _zeckendorf(stones)
        for count in 1, (len(terms) + 1) // 2, len(terms):
            yield from ((sum(terms[:count]), max(1, terms[count - 1] - less)) for less in (0, 1))
        yield stones, 2 ** (stones.bit_length() - 1)


def _twice(cases: list[Any]) -> list[Any]:
    """The solver may ask for a position's options more than once."""
    return cases * 2


def _small_fibonacci_positions() -> list[tuple[Heaps]]:
    """Only a game with one stone starts with a limit of 0."""
    positions = [*product(range(9), range(1, 11)), (1, 0)]
    return _twice([(position,) for position in positions])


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
    Proof(
        name="divisors-proof",
        direction="Do not look for the winning move. Is there a move that every other first move "
        "includes?",
        approach="Every number has the divisor 1. Consider the first move that erases only the 1, "
        "and take the two cases: it leaves a P-position, or it does not.",
        skeleton="If erasing 1 leaves a P-position, then …. Otherwise the second player has a "
        "reply m that leaves …. The numbers that have then gone are …. So the first player can ….",
        why="Every play ends, since each move erases a number. So every position is P or N.\n\n"
        "Consider the first move that erases only 1. If it leaves a P-position, it wins.\n\n"
        "Otherwise it leaves an N-position, so the opponent can choose some number m and leave a "
        "P-position. The numbers that have then gone are 1 and the other divisors of m, including "
        "m itself. But 1 divides m too, so choosing m as the first move erases exactly the same "
        "numbers. That leaves the same P-position, and wins.\n\n"
        "In both cases the first player has a winning move.",
        points=(
            "I named one first move, and took two cases: it wins, or it does not.",
            "In the second case, I said that the opponent has a reply that leaves a P-position.",
            "I showed that this reply, made as the first move, leaves exactly the same numbers.",
            "My argument works for every n, and does not claim to know the winning move.",
        ),
    ),
    Puzzle(
        name="at-most-half",
        form=NUMBER,
        model=2**20 - 1,
        fault=_halving_fault,
        direction="Write a game like `Mine` with this rule, and list its P-positions below 200.",
        approach="The takes are `range(1, n // 2 + 1)`. How is each P-position, from 1 on, made "
        "from the one before?",
        skeleton="The P-positions from 1 on are 1, 3, 7, 15, …. Add 1 to each.",
        why="The P-positions are one less than the powers of two, and 2²⁰ − 1 = 1,048,575. From 1 "
        "on, each P-position p is followed by 2p + 1. There is no way to stay, since a move from "
        "2p + 1 leaves at least p + 1. There is a way back, since every heap from p + 1 to 2p can "
        "be cut to p.",
    ),
    Program(
        name="moore-options",
        model=moore_options,
        forbids=("MooreNim",),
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
        direction="Taking from two heaps is like making two Nim moves in a row.",
        approach="`Nim().options(heaps)` gives the positions after one Nim move. Collect those, "
        "and their own options too. A set drops the repeats.",
        skeleton="""
def moore_options(heaps):
    found = set()
    for once in Nim().options(heaps):
        found.add(once)
        for twice in ...:
            ...
    return found
""",
        why="One Nim move changes one heap. Two Nim moves change two heaps, or else the same heap "
        "twice, which one move could have done. So together they give exactly Moore's moves.",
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
        direction="Write some P-positions in binary, one heap above another.",
        approach="Count the ones in each column. In ordinary Nim the counts were multiples of 2.",
        skeleton="""
def moore_wins(heaps):
    for d in range(60):
        ones = 0
        for size in heaps:
            ones += size // 2**d % 2  # the digit in the column worth 2**d
        if ...:
            return True
    return False
""",
        why="A position is P exactly when every column holds a multiple of 3 ones.\n\n"
        "No way to stay. In the leftmost column that a move changes, digits can only go from 1 to "
        "0, or a heap would grow. One or two do so, and the count is no longer a multiple of 3.\n\n"
        "A way back, first from (2, 3, 4, 5), which is 010, 011, 100, 101. The 4s column has two "
        "ones, so clear both. A 4 outweighs 2 + 1, so the last two heaps are now smaller whatever "
        "we write further right: call them free. "
        "In the 2s column the other heaps have two ones, so write one more in a "
        "free heap. In the 1s column they have a single one, so write two more. That leaves "
        "(2, 3, 3, 1).\n\n"
        "In general, go through the columns from the left. Say that f heaps are free so far, and "
        "that the ones in the other heaps leave the remainder r on division by 3. If r is 0, write "
        "zeros in the free heaps. If r + f is 3 or more, write 3 − r ones in them, and zeros in "
        "the rest of them. Otherwise write zeros in them, and clear r ones in other heaps, which "
        "become free. That makes r + f free heaps, which is at most two, so the move is legal. "
        "Every column now holds a multiple of 3 ones.",
    ),
    Program(
        name="fibonacci-options",
        model=fibonacci_options,
        forbids=("FibonacciNim",),
        returns=POSITIONS._replace(wanted=f"{POSITIONS.wanted}, with no negative number"),
        truth=lambda p: [(left, 2 * (p[0] - left)) for left in range(max(0, p[0] - p[1]), p[0])],
        small=_small_fibonacci_positions,
        large=lambda _: [((40, 39),), ((100, 6),), ((20, 600),), ((1000, 999),), ((1000, 1000),)],
        allows=lambda p: len(p) == 2 and p[0] <= 1000 and (p[1] >= 1 or p == (1, 0)),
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
        show=lambda stones, most: (
            searched(FibonacciNim(), (stones, most)) if stones <= 60 else None
        ),
        direction="Write the Zeckendorf sums of a few heaps, and compare each with its least "
        "winning take.",
        approach="The least winning take is one of the terms of the sum. The player to move wins "
        "if the limit allows that take. Mind the empty heap.",
        skeleton="""
def fibonacci_wins(stones, most):
    fibonacci = [1, 2]
    while fibonacci[-1] < stones:
        fibonacci.append(...)
    smallest = None
    for term in reversed(fibonacci):  # from the largest down
        if term <= stones:
            ...
    return smallest is not None and ...
""",
        why="The player to move wins exactly when the smallest term of the heap's Zeckendorf sum "
        "is within the limit.\n\n"
        "We need two facts about Fibonacci numbers, such as 5, 8, 13. Each is at most double "
        "the one before: 8 is 5 plus something no larger. And each is more than double the number "
        "two places before: 13 is 5 plus something larger.\n\n"
        "A way back. Take the smallest term. From 20 = 13 + 5 + 2, take 2: the limit becomes 4, "
        "and the new smallest term is 5. This always works. Either the heap is now empty, or the "
        "new smallest term is at least two places further along the Fibonacci numbers, and so is "
        "more than twice the take.\n\n"
        "No way to stay. Suppose that the smallest term F is out of reach, so that a move takes "
        "some t less than F. The terms of F − t are smaller than F, so putting them in its place "
        "gives the new Zeckendorf sum. Call the smallest "
        "of them s. From 18 = 13 + 5, taking 2 leaves 13 + 3, so s is 3, and the limit is 4.\n\n"
        "We must show that s is at most 2t. If not, t is less than half of s. The Fibonacci number "
        "before s is at least half of s, so t is less than that too. "
        "Then every term of t is at least two places before s, so the terms of "
        "F − t and of t together make a Zeckendorf sum for F. But F alone is one already, and "
        "Zeckendorf's theorem allows no second. So s is within the opponent's reach.\n\n"
        "At the start, the limit allows every take but the whole heap. So the first player loses "
        "exactly when the smallest term is the whole heap: when the heap is a Fibonacci number.",
    ),
]


PREDICTIONS = [
    Prediction(
        name="two-row-chomp",
        choices={
            "(6, 3)": "Half as long fits (2, 1), but from here you can bite to (4, 3).",
            "(6, 5)": "",
            "(6, 6)": "Equal heaps lose in Nim, but here one bite can shorten both rows.",
        },
        answer="(6, 5)",
        why="Like (1, 0) and (2, 1), its bottom row is one longer than its top row.",
    ),
    Prediction(
        name="lost-chomp-bars",
        choices={
            "None": "",
            "Just one": "There is one if you count the poisoned square alone, but no other.",
            "About a quarter": "Most games scatter their P-positions about, but not among these.",
        },
        answer="None",
        why="The first player wins them all, and every larger bar too.",
    ),
    Prediction(
        name="endless-heap",
        choices={
            "The first player": "Moving to 1 loses, and after a move to 3 the heap comes back.",
            "The second player": "So it would be if the first player had to take a stone.",
            "Neither player": "",
        },
        answer="Neither player",
        why="Taking a stone loses, so the first player adds one. The second must take it away "
        "again, and so on for ever.",
    ),
    Prediction(
        name="moore-small-loss",
        choices={
            "(3, 3)": "That is P in Nim, but here one move can take both heaps.",
            "(1, 2, 3)": "That is P in Nim, but here you can move to (1, 1, 1).",
            "(3, 3, 3)": "",
        },
        answer="(3, 3, 3)",
        why="A move leaves at least one heap untouched, and the reply cuts the heaps to the size "
        "of the smallest. They are equal again, until all are empty.",
    ),
]

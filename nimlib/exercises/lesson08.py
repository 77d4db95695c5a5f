"""Wythoff's game."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from nimlib import Wythoff
from nimlib.checking.forms import MOVE, NUMBER, NUMBERS, TRUTH
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle, refutes
from nimlib.exercises.cases import heap_move_fault, picture
from nimlib.games.match import one_winning_move
from nimlib.games.wythoff import times_phi
from nimlib.views.analysis import verdict
from nimlib.views.boards import own_board
from nimlib.views.figure import Figure, number, stack

WYTHOFF = Wythoff()
PHI = (1 + 5**0.5) / 2
FLOATS = "a float has only about 16 digits. Use `isqrt`, and stay in whole numbers."


def floor_phi(n: int) -> int:
    return (n + isqrt(5 * n * n)) // 2


def queen_wins(a: int, b: int) -> bool:
    return min(a, b) != floor_phi(abs(a - b))


def queen_move(a: int, b: int) -> tuple[int, int] | None:
    small, large = sorted((a, b))
    gap = large - small
    take = small - floor_phi(gap)
    if take == 0:
        return None
    if take > 0:
        return a - take, b - take
    # The smaller heap is in a losing pair with a smaller gap. Find the pair by halving.
    for factor in (0, 1):  # is it the lower member of its pair, or the upper?
        low, high = 0, small
        while low < high:
            n = (low + high) // 2
            low, high = (n + 1, high) if floor_phi(n) + factor * n < small else (low, n)
        if floor_phi(low) + factor * low == small:
            other = small - low if factor else small + low
            return (a, other) if a <= b else (other, b)
    raise AssertionError("Beatty's theorem puts every size in a pair")


def _small() -> list[tuple[int, int]]:
    return [(a, total - a) for total in range(27) for a in range(total + 1)]


def _large(random: Random) -> Iterator[tuple[int, int]]:
    """Near the losing pairs. Those of a Fibonacci number n are the hardest to round."""
    n, following = 13, 21
    while times_phi(n) + n + 1 < 10**30:
        for gap in n, random.randrange(n * 3 // 4, n):
            a, b, power = times_phi(gap), times_phi(gap) + gap, 2 ** (gap.bit_length() - 1)
            near = [(a + 1, b + 1), (a - 1, b - 1)] if gap == n else [(a + power, b + power)]
            far = [] if gap == n else [(a, b + power), (b, b + 2 * gap)]
            for pair in (a, b), *near, *far:
                if max(pair) <= 10**30:
                    yield pair if random.random() < 0.5 else (pair[1], pair[0])
        for small in (n, n - 1, n + 1) if 3 * n < 10**30 else ():  # its partner is as hard to find
            yield small, 2 * small + 5
        n, following = following, n + following
    for power in (2**column for column in range(4, 100, 4)):  # losing pairs, but for one digit
        yield from ((0, power), (power + 1, 2), (power + 3, power + 5))
    yield from ((10**30, 0), (1, 10**30), (10**30, 10**30), (10**30 - 1, 10**30))


def _shown(a: int, b: int) -> Figure:
    return stack(picture(WYTHOFF, (a, b)), verdict(own_board(WYTHOFF), (a, b)))


def _float_fault(n: int) -> str | None:
    if n == 102334155:
        return "That one is in the lesson. Find another."
    if n >= 10**10:
        return "Find one below 10,000,000,000."
    return refutes(number(int(n * PHI)), number(times_phi(n)), "The float")


EXERCISES = [
    Puzzle(
        name="queen-by-hand",
        form=NUMBERS,
        model=(8, 13),
        fault=lambda after: heap_move_fault(WYTHOFF, (9, 14), after),
        direction="Look along the queen's row, her column and her diagonal for a listed pair.",
        approach="Which pair contains 9? Which contains 14? Which has the difference 5?",
        skeleton="9 is paired with 15 and 14 with 23, both out of reach. That leaves the diagonal.",
        why="The pair with the difference 5 is (8, 13), one diagonal step away. The partners of 9 "
        "and 14 are 15 and 23, and a heap cannot grow.",
    ),
    Gaps(
        name="three-moves-proof",
        text="Suppose that two P-positions shared a row, a column or a diagonal. Then the nearer "
        "would be one [move|square] away from the farther. So the farther, having an "
        "option that is P, would be [P|N]. Hence the most P-positions that a line can hold "
        "is [one|two], and so the winning moves from any position number at most "
        "[one|two|three].",
        gaps={
            "a": ("move", "They lie on one line, and the queen slides along such lines."),
            "b": ("N", "It would have an option that is P."),
            "c": ("one", "You have just ruled out two."),
            "d": ("three", "Count the directions in which the queen can go."),
        },
        direction="No formula is needed, only the meaning of P.",
        approach="Can a move lead from one P-position to another?",
        skeleton="Two on a line → a move between them → a contradiction. Then count the lines.",
        why="Model proof. If two P-positions lay on one row, column or diagonal, there would be a "
        "move from the farther to the nearer, and the farther would be N. So each line holds at "
        "most one. The queen moves along three lines, so she has at most three winning moves.",
    ),
    Puzzle(
        name="float-phi",
        form=NUMBER,
        model=267914296,
        fault=_float_fault,
        explain=lambda n: (
            f"The float gives {number(int(n * PHI))}, but ⌊nφ⌋ is {number(times_phi(n))}. Here nφ "
            "is so close to a whole number that the float cannot tell on which side it lies."
        ),
        direction="The float fails when nφ is a hair below a whole number.",
        approach="The ratios of neighbouring Fibonacci numbers are the fractions closest to φ.",
        skeleton="102334155 is a Fibonacci number, and the one before it is 63245986. Go on.",
        why="For a Fibonacci number n, nφ is extremely close to the next one: alternately just "
        "above it and just below. When it is just below, the float rounds up to it. So after "
        "102334155 every second Fibonacci number in this range fails.",
    ),
    Program(
        name="queen-wins",
        model=queen_wins,
        returns=TRUTH,
        truth=lambda a, b: WYTHOFF.first_wins((a, b)),
        small=_small,
        large=_large,
        allows=lambda a, b: max(a, b) <= 10**30,
        needs="heaps of 10³⁰",
        show=_shown,
        misconceptions={
            "this is the rule for Nim. The diagonal move changes it.": same_as(lambda a, b: a != b),
            "this assumes that a is the smaller heap. Either may be.": (
                lambda answer, a, b: answer == (a > b or WYTHOFF.first_wins((a, b)))
            ),
            FLOATS: lambda answer, a, b: a > 10**7 or answer == WYTHOFF.first_wins((a, b)),
        },
        direction="The nth losing pair is the one whose heaps differ by n.",
        approach="So the difference tells you the one pair to compare with.",
        skeleton="""
def queen_wins(a, b):
    n = ...
    return min(a, b) != ...
""",
        why="A position with the difference n can only be the nth pair, whose smaller heap is "
        "⌊nφ⌋. `isqrt` keeps the arithmetic exact.",
    ),
    Program(
        name="queen-move",
        model=queen_move,
        returns=MOVE,
        truth=lambda a, b: one_winning_move(WYTHOFF, (a, b)),
        fault=lambda after, a, b: heap_move_fault(WYTHOFF, (a, b), after),
        small=_small,
        large=_large,
        allows=lambda a, b: max(a, b) <= 10**30,
        needs="heaps of 10³⁰",
        show=_shown,
        direction="Follow the second half of the proof that the pairs are the P-positions.",
        approach="Try the diagonal first. Failing that, cut the larger heap to the smaller one's "
        "partner. ⌊nφ⌋ grows with n, so a binary search finds the partner.",
        skeleton="""
def queen_move(a, b):
    take = min(a, b) - floor_phi(abs(a - b))
    if take >= 0:
        return ...
    # Find n with floor_phi(n) == min(a, b), or else with floor_phi(n) + n == min(a, b).
    # Cut the larger heap to the other member of pair n.
""",
        why="If the smaller heap is above ⌊nφ⌋ for the present difference n, the diagonal leads "
        "to the nth pair. If it is below, it belongs to an earlier pair, whose other member is "
        "smaller than the larger heap. About a hundred halvings find that pair.",
    ),
]

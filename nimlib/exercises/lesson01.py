"""Winning and losing. The nim-sum is not known yet, so no message here uses it."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

from nimlib import Nim, draw
from nimlib.checking.forms import NUMBER, NUMBERS, TRUTH
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle, refutes
from nimlib.exercises.cases import all_heaps, who
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, quoted, remark, stack


def first_wins(heaps: list[int]) -> bool:
    for i, size in enumerate(heaps):
        for left in range(size):
            if not first_wins([*heaps[:i], left, *heaps[i + 1 :]]):
                return True
    return False


def count_losing(n: int) -> int:
    @cache
    def loses(a: int, b: int, c: int) -> bool:
        return not (
            any(loses(left, b, c) for left in range(a))
            or any(loses(a, left, c) for left in range(b))
            or any(loses(a, b, left) for left in range(c))
        )

    return sum(loses(a, b, c) for a, b, c in product(range(n + 1), repeat=3))


def _up_to_eight_stones(random: Random) -> list[tuple[Heaps]]:
    """Every way to share them out, with the heaps in some order."""
    ways = (h for n in range(1, 9) for h in combinations_with_replacement(range(1, 10 - n), n))
    fitting = sorted((heaps for heaps in ways if 4 <= sum(heaps) <= 8), key=sum)
    return [(tuple(random.sample(heaps, len(heaps))),) for heaps in fitting]


def _by_search(heaps: Heaps) -> Figure:
    if moves := Nim().winning_moves(heaps):
        why = f"The player to move wins by moving to {quoted(moves[0])}, which is a P-position."
    elif any(heaps):
        why = "The player to move loses: every option is an N-position."
    else:
        why = "The player to move has no move, and so loses."
    return stack(draw(Nim(), heaps), remark(why))


def _losing_triples(n: int) -> list[Heaps]:
    return [(a, b, a ^ b) for a, b in product(range(n + 1), repeat=2) if a ^ b <= n]


def _pairs_up(heaps: Heaps) -> bool:
    return all(times % 2 == 0 for times in Counter(filter(None, heaps)).values())


EXERCISES = [
    Gaps(
        name="label-positions",
        text="(0, 4) is [P|N], (1, 1, 1) is [P|N], (1, 1, 1, 1) is [P|N], and (2, 3) is [P|N].",
        gaps={
            (0, 4): ("N", "With one heap left, what would you take?"),
            (1, 1, 1): ("N", "Every move leaves two single stones. Who wins from there?"),
            (1, 1, 1, 1): ("P", "Every move leaves three single stones. Who wins from there?"),
            (2, 3): ("N", "Is one of its five options marked P in the graph above?"),
        },
        direction="List the options of each position, and ask whether any of them is P.",
        approach="Order and empty heaps do not matter: (0, 1, 1) is the same game as (1, 1).",
        skeleton="Try (0, 4) → (0, 0), (1, 1, 1) → (1, 1) and (2, 3) → (2, 2).",
        why="(0, 4) moves to (0, 0), (1, 1, 1) moves to (1, 1), and (2, 3) moves to (2, 2). Each "
        "has an option that is P, so each is N. Every move from (1, 1, 1, 1) leaves (1, 1, 1), "
        "which is N, so it is P.",
    ),
    Gaps(
        name="mirror-proof",
        text="We show that (n, n) is always P. First, (0, 0) is [P|N]. Now suppose that (m, m) "
        "is P whenever m is below n. Any move from (n, n) leaves two [equal|unequal] heaps. "
        "From these, a move in the [larger|smaller] heap reaches such an (m, m). So the "
        "position after the first move is [P|N]. As this holds for [some|every] option of "
        "(n, n), it is P.",
        gaps={
            "a": ("P", "From (0, 0) there is no move at all."),
            "b": ("unequal", "A move changes exactly one of two equal heaps."),
            "c": ("larger", "Stones can only be taken away, never added."),
            "d": ("N", "That position has an option that is P."),
            "e": ("every", "To show that a position is P, is one bad option enough?"),
        },
        direction="Play (4, 4) against yourself, copying each move in the other heap.",
        approach="Keep the two rules in view: N needs one option that is P; P needs all to be N.",
        skeleton="The proof goes (n, n) → (m, n) → (m, m). Label these from right to left.",
        why="Model proof. (0, 0) has no options, so it is P. Suppose that (m, m) is P for every m "
        "below n. A move from (n, n) leaves unequal heaps, m and n. Cutting the larger heap to m "
        "reaches (m, m), so that option is N. As every option of (n, n) is N, it is P. By "
        "induction, two equal heaps are always P.",
    ),
    Program(
        name="search",
        model=first_wins,
        returns=TRUTH,
        truth=Nim().first_wins,
        small=lambda: [(heaps,) for heaps in all_heaps(3, 3) if sum(heaps) <= 7],
        large=_up_to_eight_stones,
        allows=lambda heaps: bool(heaps) and sum(heaps) <= 8,
        needs="8 stones in all",
        show=_by_search,
        misconceptions={
            "your answers are those of the game in which the last stone loses. With no move "
            "left, the player to move has lost.": same_as(Nim(misere=True).first_wins),
            "this looks for an option that wins. But after your move it is the opponent's turn, "
            "so you want an option that loses.": same_as(lambda heaps: False),
            "every answer is the wrong way round. `True` means N: the player to move "
            "wins.": same_as(lambda heaps: not Nim().first_wins(heaps)),
        },
        direction="Say the rule for an N-position aloud. It mentions the labels of the options.",
        approach="Call your own function on each option. One `False` among them is enough to win.",
        skeleton="""
def first_wins(heaps):
    for option in options(heaps):
        if ...:  # the opponent loses from there
            return True
    return ...  # no option helped, or there was none
""",
        why="The two loops go through the options. One from which the opponent loses makes the "
        "position a win. No base case is needed: with no stones the loops are empty, and the "
        "function returns `False`. With the lesson's `options`, the body is one line: "
        "`return any(not first_wins(option) for option in options(heaps))`.",
    ),
    Puzzle(
        name="only-pairs",
        form=NUMBERS,
        model=(1, 2, 3),
        fault=lambda heaps: refutes(who(not _pairs_up(heaps)), who(Nim().first_wins(heaps))),
        show=_by_search,
        direction="If the heaps do pair off, copying wins. So look for a P-position that does not.",
        approach="The rule is right for two heaps. Try three, all of different sizes.",
        skeleton="Take the smallest three different heaps, and answer each move by making a pair.",
        why="Pairs are enough for a P-position, but they are not needed. The smallest example is "
        "(1, 2, 3): whatever the first player does, the second can leave two equal heaps.",
    ),
    Program(
        name="count-losing",
        model=count_losing,
        returns=NUMBER,
        truth=lambda n: len(_losing_triples(n)),
        small=lambda: [(0,), (1,), (2,)],
        large=lambda _: [(n,) for n in range(3, 15)],
        allows=lambda n: n <= 14,
        needs="n = 14",
        show=lambda n: remark(f"The P-positions are {quoted(_losing_triples(n))}."),
        misconceptions={
            "this leaves out heaps of exactly n stones. `range(n + 1)` includes them.": same_as(
                lambda n: len(_losing_triples(n - 1))
            ),
            "this counts the N-positions.": same_as(
                lambda n: (n + 1) ** 3 - len(_losing_triples(n))
            ),
        },
        direction="There are only 15³ positions. The time goes on meeting them over and over.",
        approach="Put `@cache` on your search, or fill a set of P-positions from small to large.",
        skeleton="""
@cache
def loses(heaps):
    return ...

def count_losing(n):
    return sum(... for heaps in product(range(n + 1), repeat=3))
""",
        why="With `@cache`, each position is labelled once, from at most 3n options. `True` counts "
        "as 1, so `sum` counts the P-positions.",
    ),
]

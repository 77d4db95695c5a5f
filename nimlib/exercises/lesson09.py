"""Nim in disguise."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from nimlib import ImpartialGame, MockTurtles, Ruler, Staircase, TurningTurtles, nim_sum
from nimlib.checking.forms import MOVE, NUMBERS, TRUTH
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Puzzle
from nimlib.exercises.cases import (
    analysed,
    heap_move_fault,
    move_fault,
    picture,
    searched,
)
from nimlib.exercises.scales import COLUMNS, TOP, counts, growing_heaps, in_order, reaching
from nimlib.games.heaps import apply_cut
from nimlib.games.match import one_winning_move
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, listing, listing_block, quoted, stack

STAIRS, TURTLES = Staircase(), TurningTurtles()


def turtles_move(heads: list[int]) -> list[int] | None:
    total = nim_sum(heads)
    for head in heads:
        other = head ^ total
        if other < head:
            return sorted((set(heads) ^ {head, other}) - {0})
    return None


def pawns_win(squares: list[int]) -> bool:
    places = [0, *squares]
    gaps = [right - left - 1 for left, right in zip(places, places[1:])]
    return nim_sum(gaps[::-2]) != 0


def ruler_wins(heads: list[int]) -> bool:
    return nim_sum(head & -head for head in heads) != 0


def _even_step_fault(steps: Heaps) -> str | None:
    moves = STAIRS.winning_moves(steps)
    if any(after[step] < steps[step] for after in moves for step in range(2, len(steps), 2)):
        return None
    if not moves:
        return "That position has no winning move at all."
    return f"Here the winning moves lead to {quoted(moves)}, and all start on odd steps."


def _turn_fault(
    game: TurningTurtles | MockTurtles, heads: Heaps, after: Heaps | None
) -> str | None:
    if after is not None and (0 in after or len(set(after)) < len(after)):
        return "Places are counted from 1, and each holds one coin: a head turned again is a tail."
    if after is None or max(heads, default=0) < 20:
        return move_fault(game, heads, after and tuple(sorted(after)))
    turned = set(heads) ^ set(after)  # too many options to list, so check the rule itself
    if not 0 < len(turned) <= game.most_coins or max(turned) not in heads:
        return "No single move does that."
    return (
        "That move is legal, but it leaves a nim-sum other than 0."
        if game.first_wins(after)
        else None
    )


def _few_heads() -> list[tuple[Heaps]]:
    found = (heads for count in range(5) for heads in combinations(range(1, 9), count))
    return [
        (heads,) for heads in sorted(found, key=lambda heads: (max(heads, default=0), len(heads)))
    ]


def _many_heads(random: Random) -> Iterator[tuple[Heaps]]:
    """Two equal heaps cancel, as a coin that is turned twice does."""
    for (heaps,) in growing_heaps(random):
        yield (tuple(sorted(size for size, times in Counter(heaps).items() if size and times % 2)),)
    yield (tuple(range(1, 1001)),)


def _ruler_cases(random: Random) -> Iterator[tuple[Heaps]]:
    """Heads of equal value in pairs, and then one more, whose value is all that counts."""
    for column, count in [(c, 4) for c in COLUMNS] + [(COLUMNS[-1], n - 2) for n in counts(2000)]:
        heads: set[int] = set()
        while len(heads) < count:
            power = 2 ** random.randrange(min(column - 1, 40))
            pair = {random.randrange(power, 2**column, 2 * power) for _ in range(2)}
            heads |= pair if len(pair - heads) == 2 else set()
        for last in [], [2**column], [2**column + 1, 2**column + 3], [reaching(random, column)]:
            yield ((*sorted(heads), *last),)
        if count == 4:
            half = 2 ** (column - 1)
            yield from (((half, 2 * half),), ((half, 3 * half),))


def _as_steps(squares: Heaps) -> Heaps:
    """The gaps from the right, under which lies the ground."""
    places = sorted(squares, reverse=True)
    return 0, *(place - below - 1 for place, below in zip(places, [*places[1:], 0]))


class _Pawns(ImpartialGame):
    def options(self, squares: Heaps) -> Iterator[Heaps]:
        for i, (behind, square) in enumerate(zip((0, *squares), squares)):
            yield from (apply_cut(squares, (i, free)) for free in range(behind + 1, square))


def _strip(squares: Heaps) -> Figure | None:
    last = max(squares, default=1)
    if last > 16:
        return None
    strip = " ".join("●" if square in squares else "·" for square in range(1, last + 1))
    return stack(listing_block(strip), searched(_Pawns(), squares))


def _pawn_cases(random: Random) -> Iterator[tuple[Heaps]]:
    for (heaps,) in growing_heaps(random):
        squares, is_odd = [0], random.random() < 0.5  # then the edge stands for the first pawn
        for size in heaps:  # a pair of pawns for each heap, with that gap between them
            if len(squares) > 1 or not is_odd:
                squares.append(squares[-1] + random.randint(1, min(3 + size, TOP)))
            squares.append(squares[-1] + size + 1)
        yield (tuple(squares[1:]),)
    for count, less in product((12, 16, 20), (0, 1)):  # near the ends of 63 and of 64 bits
        yield ((*range(TOP, count * TOP, TOP), count * TOP - less),)


def _stairs_explained(before: Heaps, after: Heaps) -> str:
    step = next(i for i, (old, new) in enumerate(zip(before, after)) if new < old)
    words = (
        f"You moved {before[step] - after[step]} stones down from step {step}. The odd steps held "
        f"{listing(before[1::2])}, and now hold {listing(after[1::2])}, whose nim-sum is 0."
    )
    return words + " A move from an even step can do that too, by adding to a heap." * (
        step % 2 == 0
    )


def _mock_explained(after: Heaps) -> str:
    turned = sorted(set(after) ^ {2, 3, 5, 7})
    values = MockTurtles().part_values(tuple(sorted(after)))
    return (
        f"You turned the coins at {listing(turned)}. The heads that are left have the values "
        f"{listing(values)}, whose nim-sum is 0."
    )


EXERCISES = [
    Puzzle(
        name="stairs-by-hand",
        form=NUMBERS,
        model=(3, 1, 1, 2, 6, 3),
        fault=lambda after: heap_move_fault(STAIRS, (0, 4, 1, 2, 6, 3), after),
        explain=lambda after: _stairs_explained((0, 4, 1, 2, 6, 3), after),
        direction="Cover up the even steps. Which Nim position is left?",
        approach="Find a winning Nim move in (4, 2, 3), and carry it out on the stairs.",
        skeleton="Step 1 must go from 4 to 1. Stones do not vanish: where do those three go?",
        why="The odd steps hold 4, 2 and 3, with the nim-sum 5. Moving three stones from step 1 "
        "to the ground leaves 1, 2 and 3.",
    ),
    Puzzle(
        name="even-steps",
        form=NUMBERS,
        model=(0, 0, 1, 1),
        fault=_even_step_fault,
        show=lambda steps: picture(STAIRS, steps),
        direction="What does a move from an even step do to the Nim position on the odd steps?",
        approach="Making a heap larger can balance a Nim position too.",
        skeleton="Put more on step 3 than on step 1, and the difference on step 2.",
        why="A move from an even step adds stones to an odd one, and that can balance the odd "
        "steps too. Even steps do not affect who wins, but they can add ways of winning. In "
        "Exercise 9.1, one winning move starts on an odd step, and another on an even step.",
    ),
    Program(
        name="turtles-move",
        model=turtles_move,
        returns=MOVE,
        truth=lambda heads: one_winning_move(TURTLES, heads),
        fault=lambda after, heads: _turn_fault(TURTLES, heads, after),
        small=_few_heads,
        large=_many_heads,
        allows=in_order(1000),
        needs="1,000 heads, and places up to 10¹⁸",
        show=lambda heads: analysed(TURTLES, heads),
        direction="Find the winning move as in Nim: a head at a, to become b.",
        approach="Turn coin a and coin b. Mind two cases: b is 0, or b is already a head.",
        skeleton="""
def turtles_move(heads):
    total = nim_sum(heads)
    for head in heads:
        if head ^ total < head:
            turned = ...  # a set of one place or two
            return sorted(set(heads) ^ turned)
    return None
""",
        why="For sets, `^` keeps what is in one but not both, which is just what turning coins "
        "does. There is no place 0, so a heap that is to be emptied needs only one coin turned.",
    ),
    Puzzle(
        name="mock-by-hand",
        form=NUMBERS,
        model=(1, 3, 5, 7),
        fault=lambda after: _turn_fault(MockTurtles(), (2, 3, 5, 7), after),
        explain=_mock_explained,
        direction="Look up the values of the places 2, 3, 5 and 7, and xor them.",
        approach="The coins that you turn must have values whose xor is that total.",
        skeleton="The total is 3. Find two coins whose values have that xor, the later a head.",
        why="The values 2, 4, 8 and 13 have the xor 3. Coins 1 and 2 are worth 1 ⊕ 2 = 3, and "
        "coin 2 is a head, so turn those two.",
    ),
    Program(
        name="ruler-wins",
        model=ruler_wins,
        returns=TRUTH,
        truth=Ruler().first_wins,
        small=_few_heads,
        large=_ruler_cases,
        allows=in_order(2000),
        needs="2,000 heads, and places up to 10¹⁸",
        show=lambda heads: analysed(Ruler(), heads),
        misconceptions={
            "this xors the places, as in Turning Turtles. Xor their Ruler values.": same_as(
                TURTLES.first_wins
            )
        },
        direction="A position is the sum of its heads, and you know the value of a lone head.",
        approach="Find the largest power of two that divides a place by doubling while it does.",
        skeleton="""
def ruler_wins(heads):
    total = 0
    for head in heads:
        power = 1
        while ...:
            power *= 2
        total ^= power
    return total != 0
""",
        why="`head & -head` is a short way to write the rightmost 1 of a number, which is the "
        "largest power of two that divides it. A loop that doubles does as well.",
    ),
    Program(
        name="pawns",
        model=pawns_win,
        returns=TRUTH,
        truth=lambda squares: STAIRS.first_wins(_as_steps(squares)),
        small=_few_heads,
        large=_pawn_cases,
        allows=lambda squares: (
            in_order(2000, 2001 * TOP)(squares) and max(_as_steps(squares)) <= TOP
        ),
        needs="2,000 pawns, and gaps of 10¹⁸",
        show=_strip,
        misconceptions={
            "this treats every gap as a Nim heap. A move also widens the next gap.": same_as(
                lambda squares: nim_sum(_as_steps(squares)) != 0
            ),
            "the gaps are counted from the wrong end. Step 1 is the rightmost gap.": same_as(
                lambda squares: nim_sum(_as_steps(squares)[:0:-2]) != 0
            ),
        },
        direction="Forget the pawns, and watch the empty squares to the left of each.",
        approach="A move passes empty squares from one gap to the next on the right: a staircase.",
        skeleton="""
def pawns_win(squares):
    gaps = ...  # the empty squares just left of each pawn
    # Beyond the last pawn is the ground, so the last gap is step 1.
    return nim_sum(...) != 0
""",
        why="Sliding a pawn left by k takes k empty squares from the gap on its left and gives "
        "them to the gap on its right. That is Staircase Nim with the ground beyond the last "
        "pawn, so every second gap counts, starting with the last.",
    ),
]

"""The winning move."""

from collections.abc import Iterator
from random import Random

from nimlib import Nim, nim_sum
from nimlib.checking.forms import MOVE, NUMBER, NUMBERS
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle
from nimlib.exercises.cases import (
    analysed,
    heap_move_fault,
    option_of,
    picture,
    small_heaps,
)
from nimlib.exercises.scales import growing_heaps, heaps_within
from nimlib.games.heaps import apply_cut
from nimlib.games.match import one_winning_move
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, quoted, remark, stack

NIM = Nim()
TAKE_FOR_LEAVE = "the heap xor the nim-sum is the number of stones to leave, not to take."


def winning_move(heaps: list[int]) -> list[int] | None:
    total = nim_sum(heaps)
    for i, size in enumerate(heaps):
        if size ^ total < size:
            return [*heaps[:i], size ^ total, *heaps[i + 1 :]]
    return None


def cheapest_win(heaps: list[int]) -> int:
    total = nim_sum(heaps)
    return min((size - (size ^ total) for size in heaps if size ^ total < size), default=0)


def _taking(heaps: Heaps) -> list[Heaps]:
    """The moves of someone who takes what should be left."""
    return [apply_cut(heaps, (i, heaps[i] - left)) for i, left in NIM.winning_cuts(heaps)]


def _takes_for_leave(after: Heaps | None, heaps: Heaps) -> bool:
    return after in _taking(heaps) if nim_sum(heaps) else after is None


def _grows(after: Heaps | None, heaps: Heaps) -> bool:
    total = nim_sum(heaps)
    return not total or any(after == apply_cut(heaps, (i, n ^ total)) for i, n in enumerate(heaps))


def _by_hand_fault(after: Heaps) -> str | None:
    fault = heap_move_fault(NIM, (6, 10, 11), after)
    if fault and _takes_for_leave(after, (6, 10, 11)):
        return f"{fault} A likely cause: {TAKE_FOR_LEAVE}"
    return fault


def _take_fault(heaps: Heaps) -> str | None:
    if not nim_sum(heaps):
        return "That position is balanced, so there is no win to throw away."
    after = _taking(heaps)[0]
    if after == heaps:
        return "Here the program takes no stones at all: a bug too. Now make it play a legal move."
    return None if nim_sum(after) else "The program is lucky here: it takes exactly half the heap."


def _take_shown(heaps: Heaps) -> Figure | None:
    if not nim_sum(heaps):
        return picture(NIM, heaps)
    after = _taking(heaps)[0]
    return stack(remark(f"The program moves to {quoted(after)}:"), picture(NIM, after))


def _one_bargain(random: Random) -> Iterator[tuple[Heaps]]:
    """After the usual cases, some with the nim-sum 3, where many heaps win by 3 and one by 1."""
    yield from growing_heaps(random, 100_000)
    for count in 24, 4000:
        for place in 0, count // 2, count:
            dear = [4 * n + 3 for n in range(count + 1) if n != place]
            bargain = 4 * place + 2
            yield ((*dear, bargain, nim_sum([*dear, bargain, 3])),)


EXERCISES = [
    Puzzle(
        name="move-by-hand",
        form=option_of((6, 10, 11)),
        model=(1, 10, 11),
        fault=_by_hand_fault,
        show=lambda after: picture(NIM, after),
        direction="Start with the xor table of 6, 10 and 11.",
        approach="Find the leftmost unbalanced column, and a heap that has a 1 in it.",
        skeleton="The nim-sum is 7, and only the heap of 6 has a 1 in column 4. What is 6 ⊕ 7?",
        why="The nim-sum is 7, whose leftmost 1 is in column 4. Only the heap of 6 has a 1 there, "
        "and 6 ⊕ 7 = 1. The largest heap is not always the one to play in.",
    ),
    Puzzle(
        name="take-or-leave",
        form=NUMBERS,
        model=(1, 3),
        fault=_take_fault,
        show=_take_shown,
        direction="Run the program on a small position, and work out the nim-sum of the result.",
        approach="Taking `size ^ total` stones is right only if that is also the number left.",
        skeleton="Two heaps are enough. Make the larger one more than twice the smaller.",
        why="`size ^ total` is the size that the heap must become, so the line should be "
        "`after[i] = size ^ total`. Taking that many is right only when it is half the heap, as "
        "in (1, 2): just the kind of example on which a program gets tested.",
    ),
    Program(
        name="winning-move",
        model=winning_move,
        returns=MOVE,
        truth=lambda heaps: one_winning_move(NIM, heaps),
        fault=lambda after, heaps: heap_move_fault(NIM, heaps, after),
        small=small_heaps,
        large=growing_heaps,
        allows=heaps_within(1000),
        needs="1,000 heaps, and 10¹⁸ stones in a heap",
        show=lambda heaps: analysed(NIM, heaps),
        misconceptions={
            "nothing is ever returned. Does the function end without `return`?": same_as(
                lambda _: None
            ),
            TAKE_FOR_LEAVE: _takes_for_leave,
            "a balanced position has no winning move, so the answer there is `None`.": (
                lambda after, heaps: (
                    after == heaps if not nim_sum(heaps) else NIM.is_move(heaps, after or ())
                )
            ),
            "the heap xor the nim-sum can be larger than the heap. Choose a heap that it makes "
            "smaller; it need not be the first or the largest.": _grows,
        },
        direction="For each heap there is just one size that would balance the position.",
        approach="That size is the heap xor the nim-sum. It is a move if it is smaller.",
        skeleton="""
def winning_move(heaps):
    total = nim_sum(heaps)
    for i, size in enumerate(heaps):
        if ...:
            after = list(heaps)
            after[i] = ...
            return after
    return None
""",
        why="The first heap that shrinks under xor with the nim-sum gives the move. A balanced "
        "position needs no special case: `size ^ 0` is never smaller, so the loop finds nothing.",
    ),
    Gaps(
        name="odd-count-proof",
        text="We count the winning moves from an unbalanced position. Let its nim-sum s have its "
        "leftmost 1 in the column worth d. Take a heap of a stones. The number of new "
        "sizes for it that would balance the position is [one|two|three]. If the heap has "
        "the digit [0|1] in column d, then going to a ⊕ s is a legal move, by Lemma 2. For "
        "any other heap, a ⊕ s is [smaller|larger] than a. So the number of winning moves "
        "is the number of ones in column d, which is [even|odd].",
        gaps={
            "a": ("one", "How many sizes of this heap would balance the other heaps?"),
            "b": ("1", "The heap has to get smaller, and xor flips its digit in column d."),
            "c": ("larger", "Its leftmost changed digit goes from 0 to 1."),
            "d": ("odd", "What does a 1 in the nim-sum say about the column above it?"),
        },
        direction="Look at column 8 in the table of 7, 9, 12, 15, and at which heaps gave moves.",
        approach="Of two numbers, the larger has the 1 in the leftmost column where they differ.",
        skeleton="Winning moves ↔ heaps with a certain digit in column d. Then count those heaps.",
        why="Model proof. A winning move in a heap of a must leave a ⊕ s, so each heap offers at "
        "most one. The leftmost digit that changes is in column d. If the heap has a 1 there, "
        "a ⊕ s is smaller, and the move is legal. If it has a 0, a ⊕ s is larger. So the winning "
        "moves are as many as the ones in column d, and an unbalanced column has an odd number.",
    ),
    Program(
        name="cheapest-win",
        model=cheapest_win,
        returns=NUMBER,
        truth=lambda heaps: min((heaps[i] - n for i, n in NIM.winning_cuts(heaps)), default=0),
        small=small_heaps,
        large=_one_bargain,
        allows=heaps_within(100_000),
        needs="100,000 heaps, and 10¹⁸ stones in a heap",
        show=lambda heaps: analysed(NIM, heaps),
        misconceptions={
            TAKE_FOR_LEAVE: same_as(
                lambda heaps: min((left for _, left in NIM.winning_cuts(heaps)), default=0)
            )
        },
        direction="Each heap offers at most one winning move. How many stones does it take?",
        approach="Find the nim-sum once, before the loop, and build no new positions.",
        skeleton="""
def cheapest_win(heaps):
    total = nim_sum(heaps)
    takes = [... for size in heaps if ...]
    return min(takes, default=0)
""",
        why="A heap that shrinks goes to `size ^ total`, so the move takes the difference. Two "
        "passes do it. Copying the heaps for each move would be 100,000 times more work.",
    ),
]

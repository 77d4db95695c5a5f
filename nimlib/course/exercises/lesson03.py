"""The winning move."""

from collections.abc import Iterator
from random import Random

from nimlib import Nim, nim_sum
from nimlib.checking.forms import MOVE, NUMBER, NUMBERS
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle
from nimlib.course.exercises.cases import (
    analysed,
    heap_move_fault,
    option_of,
    picture,
    small_heaps,
)
from nimlib.course.exercises.scales import growing_heaps, heaps_within
from nimlib.games.heaps import apply_cut
from nimlib.games.match import one_winning_move
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, count, listing, number, quoted, remark, stack

NIM = Nim()
TAKE_FOR_LEAVE = "the heap xor the nim-sum is the number of stones to leave, not to take."


def winning_move(heaps: list[int]) -> list[int] | None:
    total = nim_sum(heaps)
    for i in range(len(heaps)):
        keep = heaps[i] ^ total
        if keep < heaps[i]:
            after = list(heaps)
            after[i] = keep
            return after
    return None


def cheapest_win(heaps: list[int]) -> int:
    total = nim_sum(heaps)
    if total == 0:
        return 0
    takes = []
    for size in heaps:
        keep = size ^ total
        if keep < size:
            takes.append(size - keep)
    return min(takes)


def _mistaken_moves(heaps: Heaps) -> list[Heaps]:
    """The moves of someone who takes what should be left."""
    return [apply_cut(heaps, (i, heaps[i] - left)) for i, left in NIM.winning_cuts(heaps)]


def _takes_for_leave(after: Heaps | None, heaps: Heaps) -> bool:
    return after in _mistaken_moves(heaps) if nim_sum(heaps) else after is None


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
    after = _mistaken_moves(heaps)[0]
    if after == heaps:
        return "Here the rule takes no stones at all: a bug too. Now make it play a legal move."
    return None if nim_sum(after) else "The rule is lucky here: it takes exactly half the heap."


def _take_shown(heaps: Heaps) -> Figure | None:
    if not nim_sum(heaps):
        return picture(NIM, heaps)
    after = _mistaken_moves(heaps)[0]
    return stack(remark(f"The rule moves to {quoted(after)}:"), picture(NIM, after))


def _large_with_one_cheap_move(random: Random) -> Iterator[tuple[Heaps]]:
    """After the usual cases, some with the nim-sum 3, where many heaps win by 3 and one by 1."""
    yield from growing_heaps(random, 100_000)
    for many in 24, 4000:
        for place in 0, many // 2, many:
            dear = [4 * n + 3 for n in range(many + 1) if n != place]
            bargain = 4 * place + 2
            yield ((*dear, bargain, nim_sum([*dear, bargain, 3])),)


def _to_order_fault(heaps: Heaps) -> str | None:
    takes = sorted(heaps[i] - keep for i, keep in NIM.winning_cuts(heaps))
    if not takes:
        return "That position is balanced, so it has no winning move."
    if takes == [1, 9, 25]:
        return None
    return (
        f"That position has {count(len(takes), 'winning move')}, taking "
        f"{listing(map(number, takes))}. We want just three, taking 1, 9 and 25."
    )


def _to_order_explained(heaps: Heaps) -> str:
    moves = (f"{number(heaps[i])} → {number(keep)}" for i, keep in NIM.winning_cuts(heaps))
    return (
        f"The nim-sum is {number(nim_sum(heaps))}, and the winning moves are {listing(moves)}. "
        "A move takes a single stone only if it gains in every column to the right of its loss, so "
        "the nim-sum had to be all ones in binary."
    )


PREDICTIONS = [
    Prediction(
        name="rows-to-flip",
        choices={
            "One": "",
            "Two": "Two of the rows do behave alike, but see which way their sizes go.",
            "All three": "All three balance the table, but a move must also take stones away.",
        },
        answer="One",
        why="A flip in the 8s column gives 8 stones to a heap that has a 0 there, and the other "
        "flips cannot take that many back. Only the heap of 8 gets smaller.",
    ),
    Prediction(
        name="loss-and-gains",
        choices={
            "Much larger": "There are ten gains to one loss, but each is half of the one before.",
            "Just as it was": "Very nearly. Try a small case: lose 8, and gain 4 + 2 + 1.",
            "One stone smaller": "",
            "Much smaller": "Each gain is smaller than the loss, but 512 alone is half of it.",
        },
        answer="One stone smaller",
        why="The ten gains add up to 1023, against a loss of 1024.",
    ),
    Prediction(
        name="which-heap-shrinks",
        choices={
            "The heap of 27": "The largest heap was right for (3, 5, 8), but 27 ⊕ 7 is 28.",
            "The heap of 17": "It has a 1 in the 16s column, but that column is balanced.",
            "The heap of 13": "",
        },
        answer="The heap of 13",
        why="What counts is a 1 in the leftmost unbalanced column, and not the size of the heap. "
        "Here the only winning move is in the smallest heap.",
    ),
    Prediction(
        name="moves-from-four-heaps",
        choices={
            "One": "That was so in our earlier examples, but here Step 3 offers a choice.",
            "Two": "It is easy to stop early. Try the rule on every heap.",
            "Three": "",
            "Four": "Each heap has a size that balances the others, but it may be a larger size.",
        },
        answer="Three",
        why="Xor with the nim-sum, 13, makes the heaps of 9, 12 and 15 smaller, and the heap of 7 "
        "larger.",
    ),
]

EXERCISES = [
    Puzzle(
        name="move-by-hand",
        form=option_of((6, 10, 11)),
        model=(1, 10, 11),
        fault=_by_hand_fault,
        show=lambda after: picture(NIM, after),
        direction="Start with the xor table of 6, 10 and 11.",
        approach="In each row in turn, flip the digits in the unbalanced columns. Which shrinks?",
        skeleton="The rows are 0110, 1010 and 1011. Flip the last three digits of each.",
        why="The 4s, 2s and 1s columns are unbalanced. Flipping those digits turns 6 into 1, 10 "
        "into 13, and 11 into 12. Only the first of these is a move.",
    ),
    Puzzle(
        name="take-or-leave",
        form=NUMBERS,
        model=(1, 3),
        fault=_take_fault,
        show=_take_shown,
        direction="Follow the rule from a small position, and find the nim-sum of the result.",
        approach="From (1, 2) the rule takes one stone and leaves one. Was that a coincidence?",
        skeleton="Keep the heap of 1, and make the other heap larger than 2.",
        why="The heap xor the nim-sum is the size that the heap must become. Taking that many "
        "stones is right only when it is half the heap, as in (1, 2): just the kind of small "
        "example on which a rule gets tested.",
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
        direction="You need not find the leftmost column. Try Step 4 on each heap in turn.",
        approach="Step 4 gives a move if it makes the heap smaller. `list(heaps)` makes a copy, in "
        "which you can change that heap.",
        skeleton="""
def winning_move(heaps):
    total = nim_sum(heaps)
    for i in range(len(heaps)):
        keep = ...
        if ...:
            after = list(heaps)
            after[i] = ...
            return after
    return None
""",
        why="The first heap that shrinks under xor with the nim-sum gives the move. A balanced "
        "position needs no special case: xor with 0 shrinks no heap, so the loop finds nothing.",
    ),
    Gaps(
        name="odd-count-proof",
        text="We count the winning moves from an unbalanced position, whose nim-sum is s. Take "
        "a heap of n stones. The number of new sizes for it, larger or smaller, that would balance "
        "the position is [one|two|three]. Now look at the leftmost unbalanced column. If the heap "
        "has the digit [0|1] there, then going to n ⊕ s is a legal move, by the proof of Lemma 2. "
        "If it has the other digit, n ⊕ s is [smaller|larger] than n. So we count the heaps of the "
        "first kind, and the number of winning moves is always [even|odd].",
        gaps={
            "a": ("one", "How many sizes of this heap would balance the other heaps?"),
            "b": ("1", "The heap has to get smaller, and xor flips its digit in that column."),
            "c": ("larger", "Its leftmost changed digit goes from 0 to 1."),
            "d": ("odd", "What does a 1 in the nim-sum say about the column above it?"),
        },
        direction="Look at the table of 7, 9, 12, 15. What sets apart the heaps that gave moves?",
        approach="Of two numbers, the larger has the 1 in the leftmost column where they differ.",
        skeleton="In 7, 9, 12, 15 the heaps that gave moves have a 1 in the 8s column. Could an "
        "unbalanced column hold two ones?",
        why="A winning move in a heap of n must keep n ⊕ s, so each heap offers at most one. The "
        "leftmost digit that changes is in the leftmost unbalanced column. If the heap has a 1 "
        "there, n ⊕ s is smaller, and the move is legal. If it has a 0, the gain in that column "
        "outweighs any losses to its right, and n ⊕ s is larger. So there are as many winning "
        "moves as ones in that column, and an unbalanced column has an odd number. No position "
        "has exactly two winning moves.",
    ),
    Proof(
        name="giant-heap",
        direction="Make the xor tables of (3, 5, 10) and (6, 7, 15). Look at their first columns.",
        approach="Let the giant's leftmost 1 be in the column worth 2ᵈ. Can another heap have a 1 "
        "in that column?",
        skeleton="The giant is less than 2 × 2ᵈ, because … So each other heap is less than … So "
        "that column holds … A move in another heap leaves that column …",
        why="The giant is not empty, so it has a leftmost 1. Let that be in the column worth 2ᵈ. "
        "The columns to its right add at most 2ᵈ − 1, so the giant is less than 2 × 2ᵈ. Each other "
        "heap is at most half the giant, so it is less than 2ᵈ, and has a 0 in that column. (In "
        "(3, 5, 10), the giant is less than 16, and so the others are less than 8.)\n\n"
        "That column therefore holds exactly one 1. The position is unbalanced, and by Bouton's "
        "theorem it is an N-position.\n\n"
        "A move in another heap makes that heap smaller, so it is still less than 2ᵈ. The column "
        "still holds exactly one 1, and the opponent is handed an N-position. So every winning "
        "move takes from the giant.",
        points=(
            "I looked at the column of the giant's leftmost 1, for any giant and not just one.",
            "I used “at least twice” to show that every other heap has a 0 in that column.",
            "I said that the column is unbalanced, and used Bouton's theorem.",
            "I showed that a move in any other heap leaves the position unbalanced.",
        ),
    ),
    Program(
        name="cheapest-win",
        model=cheapest_win,
        returns=NUMBER,
        truth=lambda heaps: min((heaps[i] - n for i, n in NIM.winning_cuts(heaps)), default=0),
        small=small_heaps,
        large=_large_with_one_cheap_move,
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
    if total == 0:
        return ...
    takes = []
    for size in heaps:
        keep = ...
        if ...:
            takes.append(...)
    return min(takes)
""",
        why="A heap that shrinks goes to `size ^ total`, so the move takes the difference. Two "
        "passes do it. Copying the heaps for each move would be 100,000 times more work.",
    ),
    Puzzle(
        name="moves-to-order",
        form=NUMBERS,
        model=(7, 16, 20, 28),
        fault=_to_order_fault,
        show=lambda heaps: picture(NIM, heaps),
        explain=_to_order_explained,
        direction="Choose the nim-sum first. In the proof of Lemma 2, when does a move take just "
        "one stone? And how large must the nim-sum be for a move to take 25?",
        approach="Aim for the nim-sum 31, or 11111. Then a heap of 16 would keep 15. What would "
        "heaps of 17, 18 and 19 keep, and how many stones would those moves take?",
        skeleton="Find three heaps from 16 to 31 whose moves would take 1, 9 and 25. Then add a "
        "fourth heap that brings the nim-sum to 31.",
        why="A move that loses 2ᵈ in one column takes just one stone only if it gains 2ᵈ − 1 back. "
        "So it flips every column to the right, and the nim-sum is all ones. To take 25, we need "
        "the 16s column, so try 31. Then 16 keeps 15, 17 keeps 14, and 18 keeps 13. Those moves "
        "take 1, 3 and 5: a heap of 16 + x keeps 15 − x, and the move takes 1 + 2x. "
        "So we want heaps of 16, 20 and 28. Their nim-sum is 24, and a heap of 7 brings that to "
        "31. It has a 0 in the 16s column, so it adds no winning move.",
    ),
]

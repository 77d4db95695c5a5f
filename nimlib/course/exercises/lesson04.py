"""A head start."""

from collections.abc import Iterator
from itertools import product
from random import Random

from nimlib import Nim, nim_sum
from nimlib.checking.forms import NUMBER, NUMBERS, TRUTH, pair
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle, refutes
from nimlib.course.exercises.cases import all_heaps, picture
from nimlib.course.exercises.scales import (
    COLUMNS,
    TOP,
    flipped,
    growing_counts,
    heaps_within,
    random_heap,
)
from nimlib.games.nim import wins_with_head_start
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, number, remark, stack

Case = tuple[Heaps, int]
CASE = pair("a pair of the heaps and k, such as `([4, 7], 2)`", NUMBERS, NUMBER)


def must_remove(heaps: list[int], k: int) -> bool:
    total = nim_sum(heaps)
    for size in heaps:
        if size >= k:
            new_total = total ^ size ^ (size - k)
            if new_total != 0:
                return True
    return False


def _accepted_program(heaps: Heaps, k: int) -> bool:
    """The lesson's program, which the contest accepted although it is wrong."""
    return nim_sum(heaps) != 0 or k in heaps


def _reason(heaps: Heaps, k: int) -> Figure:
    if nim_sum(heaps):
        why = "The heaps are unbalanced, so A removes nothing and wins."
    elif k == 0:
        why = "The heaps are balanced, and removing 0 stones leaves them so. A loses."
    elif k <= max(heaps, default=0):
        why = f"The heaps are balanced, but removing {number(k)} unbalances them. A wins."
    else:
        why = f"The heaps are balanced, and none has {number(k)} to remove. A loses."
    return stack(picture(Nim(), heaps), remark(why))


def _wrong_yes_fault(case: Case) -> str | None:
    says, truth = _accepted_program(*case), wins_with_head_start(*case)
    if truth and not says:
        return "That breaks the program, but the other way round."
    return refutes("YES" if says else "NO", "YES" if truth else "NO", "The program")


def small_cases(least_k: int) -> list[Case]:
    cases = [(heaps, k) for heaps in all_heaps(3, 4) for k in range(least_k, 6)]
    cases += [(heaps, k) for heaps in product(range(1, 4), repeat=4) for k in (1, 2)]
    return sorted(cases, key=lambda case: sum(case[0]) + len(case[0]) + case[1])


def _forced_loss(random: Random, column: int, pairs: int) -> tuple[list[int], int]:
    """Heaps and a k for which every possible removal leaves the nim-sum 0.

    Heaps that agree in their last digits change in the same columns when k is taken from them.
    So if one removal balances the position, then all do.
    """
    k = random.choice([1, random_heap(random, random.randrange(column - 1))])
    left = random.randrange(k)
    step = 2 ** ((k + left) ^ left).bit_length()
    most = (random_heap(random, column) - k - left) // step
    alike = [k + left + step * random.randint(most // 2, most) for _ in range(pairs)]
    return [*alike, k + left, left, *reversed(alike)], k


def _large_forced(random: Random) -> Iterator[Case]:
    sizes = [(column, 2) for column in COLUMNS] + [
        (COLUMNS[-1], n // 2 - 2) for n in growing_counts(10**5)
    ]
    for column, pairs in sizes:
        heaps, k = _forced_loss(random, column, pairs)
        yield tuple(heaps), k
        yield flipped(random, tuple(heaps), column), k
        # One size wins. It is neither the least nor the greatest, and may be anywhere.
        total, most = nim_sum(heaps), max(heaps)
        middling = (random.randint(k, most) for _ in range(50))
        if size := next((n for n in middling if n ^ (n - k) != total), 0):
            for i in pairs, len(heaps):
                yield (*heaps[:i], size, size, *heaps[i:]), k
        if pairs == 2:
            size = random_heap(random, column - 1)
            yield from (((size, size), size), ((size, 1), size + 1), ((size, 1), 2**column + 1))
            yield from (((2**column,), k) for k in (1, 2**column))


def _sums_after(heaps: Heaps, k: int) -> list[int]:
    """The nim-sums that removing k stones from one heap can leave."""
    total = nim_sum(heaps)
    return [total ^ size ^ (size - k) for size in set(heaps) if size >= k]


def _forced_reason(heaps: Heaps, k: int) -> Figure:
    sums = _sums_after(heaps, k)
    if any(sums):
        why = f"A can remove {number(k)} so as to leave the nim-sum {number(max(sums))}, and wins."
    else:
        why = "Every removal leaves the nim-sum 0." if sums else "No heap is large enough."
    return stack(picture(Nim(), heaps), remark(why))


def _missing_heaps_fault(heaps: Heaps) -> str | None:
    if len(heaps) != 3 or len(set(heaps) - {0}) != 3:
        return "Give three heaps, all of different sizes, and none of them empty."
    for k in range(13):
        if (wins := wins_with_head_start(heaps, k)) != (1 <= k <= 11):
            return f"With those heaps and k = {k}, A {'wins' if wins else 'loses'}."
    return None


def _two_tries_fault(case: Case) -> str | None:
    heaps, k = case
    if k == 0:
        return "Under the new rule, k is at least 1."
    usable = [size for size in heaps if size >= k]
    tried = [min(usable), max(usable)] if usable else []
    says = any(nim_sum((*heaps, size, size - k)) for size in tried)
    return refutes(str(says), str(any(_sums_after(heaps, k))), "The program")


PREDICTIONS = [
    Prediction(
        name="where-to-cheat",
        choices={
            "Only the heap of 4 wins": "It does win. But try the other heap too.",
            "Only the heap of 5 wins": "It does win. But try the other heap too.",
            "Either heap wins": "",
            "Neither heap wins": "That would be so if B moved next. But A removes, and then moves.",
        },
        answer="Either heap wins",
        why="A winning move has to be exact, since it must restore the balance. The head start "
        "only has to spoil the balance, and any change to one heap does that.",
    ),
    Prediction(
        name="largest-head-start",
        choices={
            "3": "With a larger k the heap of 3 is too small, but A can use another.",
            "5": "The heap of 6 can give up more than that. A heap may be emptied.",
            "6": "",
            "There is no largest": "That is so for unbalanced heaps, where A needs no head start.",
        },
        answer="6",
        why="With k = 6, A empties the largest heap, and moves first from (3, 5, 0). With a larger "
        "k, no heap has enough stones, and the position stays balanced.",
    ),
    Prediction(
        name="random-tests",
        choices={
            "None": "",
            "About ten": "That would need at least one position in a hundred to be balanced.",
            "About half": "Wins and losses are not equally common, when the heaps are large.",
            "Nearly all": "`k in heaps` is nearly always false, but is that line reached?",
        },
        answer="None",
        why="The two programs differ only on balanced heaps, and large random heaps are hardly "
        "ever balanced.",
    ),
    Prediction(
        name="count-as-a-heap",
        choices={
            "Always": "The count is small, but one extra heap of any size upsets the balance.",
            "When the count is even": "It is the ones in each column that must be even in number.",
            "Never": "",
        },
        answer="Never",
        why="The heaps have the nim-sum 0, so the whole line has the nim-sum 0 ⊕ n = n. That is "
        "not 0, so the program calls every one of these lost positions a win.",
    ),
]

EXERCISES = [
    Puzzle(
        name="heaps-for-k",
        form=NUMBERS,
        model=(1, 10, 11),
        fault=_missing_heaps_fault,
        show=lambda heaps: picture(Nim(), heaps),
        direction="A loses when k = 0. What does that tell you about the heaps?",
        approach="The run of wins stops at 11, which gives you one heap. The others are smaller.",
        skeleton="11 is 1011 in binary. Find two smaller heaps whose nim-sum is 11.",
        why="A loses with k = 0, so the heaps are balanced. The wins stop at 11, so that is the "
        "largest heap. The other two must be smaller, with the nim-sum 11: they are 1 and 10, or 2 "
        "and 9, or 3 and 8.",
    ),
    Proof(
        name="two-offers",
        direction="Try the heaps (3, 5, 8) with j = 2 and k = 3. Use only the heap of 8.",
        approach="Fix one heap that holds at least k. It gives A two possible starts. Could both "
        "be balanced?",
        skeleton="Let X be the start with j stones gone from that heap, and Y the start with k "
        "gone. If X is unbalanced, then … If X is balanced, then Y is one move from X, because …",
        why="Choose a heap that holds at least k stones. As j < k, it also holds at least j. Let X "
        "be the position with j stones removed from it, and Y the position with k removed. A may "
        "start from either.\n\n"
        "If X is unbalanced, A starts from X, and wins by Bouton's theorem.\n\n"
        "Suppose that X is balanced. Taking k − j more stones from the same heap turns X into Y. "
        "That is a legal Nim move, since k − j is at least 1. By Lemma 1 of lesson 03, Y is "
        "unbalanced. So A starts from Y, and wins.\n\n"
        "For example, with (3, 5, 8), j = 2 and k = 3, X is (3, 5, 6), which is balanced. So A "
        "starts from Y, which is (3, 5, 5).",
        points=(
            "I chose one heap, and said why both removals from it are allowed.",
            "I showed that the two starts cannot both be balanced, using j < k.",
            "I said which start A chooses, and used Bouton's theorem to show that A then wins.",
            "My argument holds whether or not the heaps are balanced to begin with.",
        ),
    ),
    Gaps(
        name="every-wrong-no",
        text="The program wrongly says NO exactly when all of these hold. The heaps are "
        "[balanced|unbalanced]. The number k is at least [0|1|2], and it is less than the "
        "[smallest heap|largest heap|sum of the heaps]. And the number of heaps that hold exactly "
        "k stones is [zero|odd|even].",
        gaps={
            "a": ("balanced", "Which road through the program can end in NO?"),
            "b": ("1", "What is the least k that lets A change the heaps?"),
            "c": ("largest heap", "For (1, 4, 5), try k = 2 and k = 6. Does A win?"),
            "d": ("zero", "When is `k in heaps` false? Try (2, 2) with k = 2."),
        },
        direction="Two things must hold together: the program says NO, and the theorem says YES.",
        approach="The heaps (3, 4, 7) are balanced. For each k from 0 to 8, work out what the "
        "program says and what the theorem says. Where do they differ?",
        skeleton="The program says NO when the nim-sum is … and no heap … For such heaps, the "
        "theorem says YES when k is from … to …",
        why="The program says NO when the heaps are balanced and none is equal to k. On balanced "
        "heaps, A wins when k is from 1 to the size of the largest heap. As no heap is equal to k, "
        "it must be less than the largest. The false assumption was that A has to remove a whole "
        "heap.",
    ),
    Puzzle(
        name="wrong-yes",
        form=CASE,
        model=([0], 0),
        fault=_wrong_yes_fault,
        show=lambda case: _reason(*case),
        direction="You need balanced heaps, one of them equal to k, and yet a useless removal.",
        approach="Which removal changes nothing? Run the lesson's test again with wider ranges.",
        skeleton="Let k be 0. What must one of the heaps be?",
        why="With k = 0 and an empty heap, `k in heaps` is true, but removing nothing changes "
        "nothing. A test that starts its ranges at 1 can never see this.",
    ),
    Puzzle(
        name="two-tries",
        form=CASE,
        model=([1, 1, 2, 3], 1),
        fault=_two_tries_fault,
        show=lambda case: _forced_reason(*case),
        direction="Copy `brute_force` under a new name, and take away A's choice of doing nothing.",
        approach="The program tries two heaps, so it can only miss a heap of a size between them. "
        "Give it more heaps to miss, or more sizes.",
        skeleton="Loop over `starts(heaps, k)[1:]` in your brute force. In `every_case`, let n be "
        "4 as well. Make the cases again, and call `counterexample` with `two_tries`.",
        why="Both of the removals that the program tries leave the heaps balanced, while a removal "
        "from a heap between them does not. That takes two coincidences at once, so the smallest "
        "cases do not show it. A stress test that finds nothing may only need wider ranges.",
    ),
    Program(
        name="must-remove",
        model=must_remove,
        returns=TRUTH,
        truth=lambda heaps, k: any(_sums_after(heaps, k)),
        small=lambda: small_cases(least_k=1),
        large=_large_forced,
        allows=lambda heaps, k: heaps_within(100_000)(heaps) and 1 <= k <= TOP,
        needs="100,000 heaps, and 10¹⁸ stones in a heap",
        show=_forced_reason,
        misconceptions={
            "this lets A decline the removal. Here A must make it.": same_as(wins_with_head_start)
        },
        direction="Try the removal on each heap, but do not build the position that it leaves.",
        approach="If a heap changes from a to b, the nim-sum s becomes s ⊕ a ⊕ b.",
        skeleton="""
def must_remove(heaps, k):
    total = nim_sum(heaps)
    for size in heaps:
        if size >= k:
            new_total = ...
            if ...:
                return True
    return False
""",
        why="Xor takes the old size out of the nim-sum and puts the new size in, so each heap is "
        "tried in one step, and not by adding up all the heaps again.",
    ),
]

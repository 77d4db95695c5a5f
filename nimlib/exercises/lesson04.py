"""A head start."""

from collections.abc import Iterator
from itertools import product
from random import Random

from nimlib import Nim, nim_sum
from nimlib.checking.forms import NUMBER, NUMBERS, TRUTH, pair
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Puzzle, refutes
from nimlib.exercises.cases import all_heaps, picture
from nimlib.exercises.scales import (
    COLUMNS,
    TOP,
    counts,
    flipped,
    growing_heaps,
    heaps_within,
    reaching,
)
from nimlib.games.nim import wins_with_head_start
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, number, remark, stack

Case = tuple[Heaps, int]
CASE = pair("a pair of the heaps and k, such as `([4, 7], 2)`", NUMBERS, NUMBER)


def head_start(heaps: list[int], k: int) -> bool:
    return nim_sum(heaps) != 0 or (k > 0 and any(size >= k for size in heaps))


def must_remove(heaps: list[int], k: int) -> bool:
    total = nim_sum(heaps)
    return any(total ^ size ^ (size - k) != 0 for size in heaps if size >= k)


def _accepted(heaps: Heaps, k: int) -> bool:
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


def _hunt(case: Case, wrongly: bool) -> str | None:
    says, truth = _accepted(*case), wins_with_head_start(*case)
    if case == ((2, 2), 1):
        return "That one is in the lesson. Find a case of your own."
    if says != truth and says != wrongly:
        return "That breaks the program, but the other way round. Keep it for the other hunt."
    return refutes("YES" if says else "NO", "YES" if truth else "NO", "The program")


def _which_k_fault(answer: Heaps) -> str | None:
    for k in sorted({*range(8), *answer}):
        if k > 7:
            return "Only the values of k from 0 to 7 are wanted."
        if (k in answer) != wins_with_head_start((1, 4, 5), k):
            return f"Look again at k = {k}. Which positions can A choose to start from?"
    return None


def _small(least: int) -> list[Case]:
    cases = [(heaps, k) for heaps in all_heaps(3, 4) for k in range(least, 6)]
    cases += [(heaps, k) for heaps in product(range(1, 4), repeat=4) for k in (1, 2)]
    return sorted(cases, key=lambda case: sum(case[0]) + len(case[0]) + case[1])


def _large(random: Random) -> Iterator[Case]:
    for (heaps,) in growing_heaps(random, 10_000):
        useless = random.choice([0, min(max(heaps) + 1, TOP)])  # so that only the balance counts
        ks = [useless] if nim_sum(heaps) else [0, 1, max(heaps), min(max(heaps) + 1, TOP)]
        yield from ((heaps, k) for k in ks)
        if len(heaps) > 9 and not nim_sum(heaps):
            rest = [*heaps[:-5], nim_sum(heaps[:-5]), 0, 0]
            yield (*rest, TOP, TOP), TOP  # only the last two are large enough
    for size in (2**column for column in COLUMNS):
        yield from (((size, size), size), ((3, 3), size + 1))


def _forced_loss(random: Random, column: int, pairs: int) -> tuple[list[int], int]:
    """Heaps that agree in their last digits change in the same columns when k is taken from them.
    So if one removal balances the position, then all do."""
    k = random.choice([1, reaching(random, random.randrange(column - 1))])
    left = random.randrange(k)
    step = 2 ** ((k + left) ^ left).bit_length()
    most = (reaching(random, column) - k - left) // step
    alike = [k + left + step * random.randint(most // 2, most) for _ in range(pairs)]
    return [*alike, k + left, left, *reversed(alike)], k


def _large_forced(random: Random) -> Iterator[Case]:
    sizes = [(column, 2) for column in COLUMNS] + [(COLUMNS[-1], n // 2 - 2) for n in counts(10**5)]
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
            size = reaching(random, column - 1)
            yield from (((size, size), size), ((size, 1), size + 1), ((size, 1), 2**column + 1))
            yield from (((2**column,), k) for k in (1, 2**column))


def _sums_after(heaps: Heaps, k: int) -> list[int]:
    total = nim_sum(heaps)
    return [nim_sum((total, size, size - k)) for size in set(heaps) if size >= k]


def _forced_reason(heaps: Heaps, k: int) -> Figure:
    sums = _sums_after(heaps, k)
    if any(sums):
        why = f"A can remove {number(k)} so as to leave the nim-sum {number(max(sums))}, and wins."
    else:
        why = "Every removal leaves the nim-sum 0." if sums else "No heap is large enough."
    return stack(picture(Nim(), heaps), remark(why))


EXERCISES = [
    Puzzle(
        name="which-k",
        form=NUMBERS,
        model=[1, 2, 3, 4, 5],
        fault=_which_k_fault,
        direction="Is (1, 4, 5) balanced? If so, A needs to change it.",
        approach="What does Lemma 1 of the last lesson say about changing one heap?",
        skeleton="Treat three cases: k = 0; k that fits in some heap; k that fits in none.",
        why="(1, 4, 5) is balanced, so A wins exactly when the head start changes something. That "
        "needs k to be at least 1 and at most 5, the largest heap.",
    ),
    Puzzle(
        name="wrong-no",
        form=CASE,
        model=([3, 3], 2),
        fault=lambda case: _hunt(case, wrongly=False),
        show=lambda case: _reason(*case),
        direction="The program is right on unbalanced heaps. So start with balanced ones.",
        approach="Must a heap hold exactly k stones for A to remove k from it?",
        skeleton="Take two equal heaps, and a k that is smaller than they are.",
        why="`k in heaps` asks for a heap equal to k, but any heap of k or more will do.",
    ),
    Puzzle(
        name="wrong-yes",
        form=CASE,
        model=([0], 0),
        fault=lambda case: _hunt(case, wrongly=True),
        show=lambda case: _reason(*case),
        direction="You need balanced heaps, one of them equal to k, and yet a useless removal.",
        approach="Which removal changes nothing? Run the lesson's test again with wider ranges.",
        skeleton="Let k be 0. What must one of the heaps be?",
        why="With k = 0 and an empty heap, `k in heaps` is true, but removing nothing changes "
        "nothing. A test that starts its ranges at 1 can never see this.",
    ),
    Program(
        name="head-start",
        model=head_start,
        returns=TRUTH,
        truth=wins_with_head_start,
        small=lambda: [*_small(0), ((), 0), ((), 1)],
        large=_large,
        allows=lambda heaps, k: heaps_within(10_000, least=0)(heaps) and k <= TOP,
        needs="10,000 heaps, and 10¹⁸ stones in a heap",
        show=_reason,
        misconceptions={
            "this asks for a heap equal to k. Any heap of k or more will do, if k is not 0.": (
                lambda answer, heaps, k: k == 0 or answer == _accepted(heaps, k)
            ),
            "k = 0 is overlooked. Removing no stones changes nothing.": (
                lambda answer, heaps, k: (
                    not heaps or answer == (nim_sum(heaps) != 0 or max(heaps) >= k)
                )
            ),
            "a heap of exactly k stones can be used too: compare with `>=`.": same_as(
                lambda heaps, k: nim_sum(heaps) != 0 or 0 < k < max(heaps, default=0)
            ),
            "the head start is ignored. It can rescue A from a balanced position.": same_as(
                lambda heaps, k: nim_sum(heaps) != 0
            ),
        },
        direction="The theorem gives two ways for A to win. Join them with `or`.",
        approach="The second way has two conditions. Mind that there may be no heaps at all.",
        skeleton="""
def head_start(heaps, k):
    unbalanced = ...
    can_change = k > 0 and any(... for size in heaps)
    return unbalanced or can_change
""",
        why="This is the theorem word for word. `any` is safer than `max`, which fails on an "
        "empty list.",
    ),
    Program(
        name="must-remove",
        model=must_remove,
        returns=TRUTH,
        truth=lambda heaps, k: any(_sums_after(heaps, k)),
        small=lambda: _small(1),
        large=_large_forced,
        allows=lambda heaps, k: heaps_within(100_000)(heaps) and 1 <= k <= TOP,
        needs="100,000 heaps, and 10¹⁸ stones in a heap",
        show=_forced_reason,
        misconceptions={
            "this lets A decline the removal. Here A must make it.": same_as(wins_with_head_start)
        },
        direction="There is no one-line rule now: try the removal on each heap.",
        approach="If a heap changes from a to b, the nim-sum s becomes s ⊕ a ⊕ b.",
        skeleton="""
def must_remove(heaps, k):
    total = nim_sum(heaps)
    for size in heaps:
        if size >= k and ...:
            return True
    return False
""",
        why="Xor takes the old size out of the nim-sum and puts the new size in, so each heap is "
        "tried in one step, and not by adding up all the heaps again.",
    ),
]

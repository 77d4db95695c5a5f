"""Misère Nim."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, islice, product
from operator import and_
from random import Random

from nimlib import Nim, judge, nim_sum
from nimlib.checking.forms import LINES, MOVE, NUMBERS, TRUTH
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, Symptom, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle
from nimlib.checking.shrinking import smaller
from nimlib.course.exercises.cases import (
    all_heaps,
    analysed,
    heap_move_fault,
    small_heaps,
    small_heaps_or_none,
)
from nimlib.course.exercises.scales import COLUMNS, balanced, flipped, growing_heaps, heaps_within
from nimlib.games.heaps import apply_cut
from nimlib.games.match import one_winning_move
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, quoted, remark, stack

NORMAL, MISERE = Nim(), Nim(misere=True)
OPPOSITE = (
    "misère play is treated as the opposite of normal play. The two differ only when no heap "
    "is above 1."
)
SAME = "this is the rule for normal play. It fails when no heap is above 1."
COUNT = "the count of heaps, K, is read as if it were a heap."
_ODDLY_SPACED = ("2 2 1 1 3 1 2 3", "2\n\n2\n1 1\n3\n1  2\t3")


def misere_winner(heaps: list[int]) -> bool:
    for size in heaps:
        if size > 1:
            return nim_sum(heaps) != 0
    return sum(heaps) % 2 == 0


def batch_judge(text: str) -> list[str]:
    numbers = [int(word) for word in text.split()]
    lines = []
    place = 1  # where the next case begins
    for _ in range(numbers[0]):
        count = numbers[place]
        heaps = numbers[place + 1 : place + 1 + count]
        place += 1 + count
        normal = "WIN" if nim_sum(heaps) != 0 else "LOSE"
        misere = "WIN" if misere_winner(heaps) else "LOSE"
        lines.append(f"NORMAL: {normal} MISERE: {misere}")
    return lines


def misere_move(heaps: list[int]) -> list[int] | None:
    large = [i for i, size in enumerate(heaps) if size > 1]
    singles = heaps.count(1)
    total = nim_sum(heaps)
    after = list(heaps)
    if len(large) == 1:
        after[large[0]] = 1 if singles % 2 == 0 else 0
        return after
    if not large:  # the list is empty
        if singles == 0 or singles % 2 == 1:
            return None
        after[heaps.index(1)] = 0
        return after
    for i, size in enumerate(heaps):
        if size ^ total < size:
            after[i] = size ^ total
            return after
    return None


def _leaves_even(heaps: Heaps) -> Heaps | None:
    """The move that leaves an even number of single stones, as in normal play."""
    after: Heaps | None = one_winning_move(NORMAL, heaps)
    return after


def _even_fault(heaps: Heaps) -> str | None:
    if max(heaps, default=0) < 2:
        return "The advice does not cover that. Use a position with a heap above 1."
    after = _leaves_even(heaps)
    if after is None:
        return "That position is lost anyway, so the advice does no harm."
    if MISERE.first_wins(after):
        return None
    return f"The advice moves to {quoted(after)}, and that does win. When does it first go wrong?"


def _large(random: Random) -> Iterator[tuple[Heaps]]:
    for count in (5, 11, 101, 999):
        small = tuple(random.choice((0, 1, 1)) for _ in range(count))
        late = (0,) * (count - 1)
        for heaps in small, (*small, 1), (*small, 2), (*small, 3), (*small[1:], 2, 2), (*late, 1):
            yield (heaps,)
        yield from ((apply_cut(small, (3, count)),), ((1,) * count,), ((1,) * (count + 1),))
        if count == 999:  # for a count that is kept in a byte
            yield from (((1,) * 256,), ((2,) * 257,))
            for rest in (2,), (3,), (4, 6):  # 256 large heaps, lost and won; 257, lost
                yield ((2,) * 255 + rest,)
        if count == 11:
            yield from growing_heaps(random)
            for size in (2**column for column in COLUMNS):  # its last digits are those of 0 or 1
                yield from (((1, size),), ((size + 1,),), ((size, size + 1, 1),))


def as_input(batch: Iterable[Heaps]) -> tuple[str]:
    lines = [" ".join(map(str, (len(heaps), *heaps))) for heaps in batch]
    return ("\n".join([str(len(lines)), *lines]) + "\n",)


def _batch(text: str) -> tuple[Heaps, ...]:
    numbers = map(int, text.split())
    return tuple(tuple(islice(numbers, next(numbers))) for _ in range(next(numbers)))


def batches(random: Random) -> Iterator[tuple[str]]:
    yield as_input([(1, 1), (1, 2, 3)])
    kinds: list[Heaps] = []
    for count, column in product(range(2, 11), range(1, 16)):
        even = balanced(random, count, column)
        kinds += [even, flipped(random, even, column), tuple(random.choices((0, 1, 1), k=count))]
        rare = (2**16, 2**16), (2**16 + column, column), (10**5,) * count, (*[1] * (count - 1), 2)
        kinds.append(rare[column % 4])
    for cases in (2, 10, 100):
        yield as_input(random.sample(kinds, cases))
    yield as_input(random.sample(kinds, len(kinds)) + random.sample(kinds, 1000 - len(kinds)))


def _smaller_batches(case: tuple[str]) -> Iterator[tuple[str]]:
    """First each case by itself, so that the first that is wrong is the one to be shown."""
    batch = _batch(*case)
    yield from (as_input([heaps]) for heaps in batch if len(batch) > 1)
    yield from (as_input(*other) for other in smaller((batch,)))


def _is_a_batch(text: str) -> bool:
    batch = _batch(text)
    return 0 < len(batch) <= 1000 and all(map(heaps_within(10, size=10**5), batch))


def _first_wrong_line(lines: tuple[str, ...], text: str) -> str | None:
    batch, right = _batch(text), judge("misere", text)
    if len(batch) == 1:
        return None
    given = f"Given {len(batch):,} cases,"
    if len(text) < 60:
        given += f" as {quoted(text)},"
    for number, (heaps, line, wanted) in enumerate(zip(batch, lines, right), 1):
        if line != wanted:
            return (
                f"{given} your function is first wrong on case {number}, the heaps "
                f"{quoted(heaps)}. Its line is {quoted(line)}, but should be {quoted(wanted)}."
            )
    noun = "line" if len(lines) == 1 else "lines"
    return f"{given} your function returned {len(lines):,} {noun}."


def _first_line_fits(normal: Symptom, misere: Symptom) -> Symptom:
    def fits(lines: tuple[str, ...], text: str) -> bool:
        a, b = ("WIN" if rule(_batch(text)[0]) else "LOSE" for rule in (normal, misere))
        return lines[:1] == (f"NORMAL: {a} MISERE: {b}",)

    return fits


def _batch_shown(text: str) -> Figure | None:
    if text in _ODDLY_SPACED:
        return remark("Any white space may separate the numbers, so a case need not be a line.")
    if text.split()[0] != "1":
        return None
    heaps = _batch(text)[0]
    return stack(
        remark(f"The one case is {quoted(heaps)}. Under misère play:"), analysed(MISERE, heaps)
    )


EXERCISES = [
    Gaps(
        name="misere-labels",
        text="Under misère play, (1, 1, 1, 1) is [P|N], and (1, 0, 1, 1) is [P|N]. The position "
        "(2, 7) is [P|N], and (1, 2, 2) is [P|N].",
        gaps={
            "a": ("N", "Four singles are four moves. Who makes the fourth?"),
            "b": ("P", "An empty heap offers no move. How many moves are left?"),
            "c": ("N", "Can you reach a position that is P in the graph?"),
            "d": ("N", "Try each heap in turn. One good move is enough."),
        },
        direction="A position is N if some option is P, just as before.",
        approach="With singles only, count the moves. Otherwise look for a move to a P-position.",
        skeleton="You know that (2, 2) is P, and so is an odd number of singles.",
        why="With four singles your opponent takes the last, and with three you do. From both "
        "(2, 7) and (1, 2, 2) you can leave two heaps of 2, which is P.",
    ),
    Puzzle(
        name="even-ones",
        form=NUMBERS,
        model=(1, 2),
        fault=_even_fault,
        show=lambda heaps: analysed(MISERE, heaps),
        direction="The advice has two parts. The first is sound, so reach the second.",
        approach="Follow it to the end from a position with exactly one large heap.",
        skeleton="Try one single beside one large heap. Who takes the last stone?",
        why="With an even number of singles, your opponent takes the first and you take the "
        "last. That is how to win normal Nim, and how to lose misère Nim. Leave an odd number.",
    ),
    Program(
        name="misere-winner",
        model=misere_winner,
        forbids=("Nim", "judge"),
        returns=TRUTH,
        truth=MISERE.first_wins,
        small=small_heaps_or_none,
        large=_large,
        allows=heaps_within(1000, least=0),
        needs="1,000 heaps, and 10¹⁸ stones in a heap",
        show=lambda heaps: analysed(MISERE, heaps),
        misconceptions={
            OPPOSITE: same_as(lambda heaps: not nim_sum(heaps)),
            SAME: same_as(NORMAL.first_wins),
            "all-empty heaps are mishandled. The opponent took the last stone, so the player to "
            "move has won.": lambda answer, heaps: (
                not any(heaps) or answer == MISERE.first_wins(heaps)
            ),
            "empty heaps are counted, or taken for large ones. Count only the heaps of 1.": (
                lambda answer, heaps: 0 in heaps or answer == MISERE.first_wins(heaps)
            ),
            COUNT: same_as(lambda heaps: MISERE.first_wins((len(heaps), *heaps))),
            "the first heap is skipped, as if it were the count of heaps.": same_as(
                lambda heaps: MISERE.first_wins(heaps[1:])
            ),
            "this uses `&`, and, where xor is `^`.": lambda answer, heaps: (
                max((0, *heaps)) < 2 or answer == (reduce(and_, heaps) != 0)
            ),
        },
        direction="The theorem has two cases. What tells them apart?",
        approach="If no heap is large, count the singles. Otherwise use the nim-sum as usual.",
        skeleton="""
def misere_winner(heaps):
    for size in heaps:
        if ...:  # this heap is large
            return ...
    return ...  # the loop found no large heap
""",
        why="When no heap is large, `sum` counts the singles and ignores empty heaps. No stones at "
        "all is an even count, and so a win, with no special case.",
    ),
    Proof(
        name="misere-21-proof",
        direction="Play it from 5 and from 9. What should you leave at the very end?",
        approach="Show that there is no way to stay among the heaps 1, 5, 9, …, and a way back "
        "from every other heap but 0. Then say why whoever leaves such heaps wins.",
        skeleton="Call 1, 5, 9, … special. A move from a special heap … From any other heap with "
        "stones, take … if the remainder is 2, … if it is 3, and … if it is 0. So once I leave a "
        "special heap, … I never take the last stone, because …",
        why="Call a heap special if it leaves the remainder 1 on division by 4.\n\n"
        "No way to stay. Two special heaps differ by at least 4, and a move takes at most 3.\n\n"
        "A way back. Take any other heap that is not empty. If its remainder is 2, take 1. If it "
        "is 3, take 2. If it is 0, the heap has at least 4 stones, so take 3. Each of these moves "
        "leaves a special heap.\n\n"
        "Suppose that you leave a special heap. Your opponent either takes the last stone and "
        "loses, or leaves a heap that is not special, and you go back. You never take the last "
        "stone, since 0 is not special. But the stones must run out, so your opponent takes it. "
        "Hence the special heaps are P.\n\n"
        "Every other heap with stones has a special option, and so is N. The heap of 0 is N by "
        "the misère rule. ∎",
        points=(
            "I showed that no move leads from one of these heaps to another.",
            "I gave a legal move back from each of the remainders 2, 3 and 0.",
            "I dealt with the empty heap, which has no move and is N.",
            "I said why the opponent must take the last stone, or used induction on the heap.",
        ),
    ),
    Program(
        name="batch-judge",
        model=batch_judge,
        returns=LINES,
        truth=lambda text: judge("misere", text),
        small=lambda: [as_input([heaps]) for heaps in all_heaps(3, 3)],
        large=lambda random: chain(zip(_ODDLY_SPACED), batches(random)),
        allows=_is_a_batch,
        smaller=_smaller_batches,
        difference=_first_wrong_line,
        needs="1,000 cases of 10 heaps, and 100,000 stones in a heap",
        show=_batch_shown,
        misconceptions={
            COUNT: _first_line_fits(
                lambda heaps: NORMAL.first_wins((len(heaps), *heaps)),
                lambda heaps: MISERE.first_wins((len(heaps), *heaps)),
            ),
            OPPOSITE: _first_line_fits(NORMAL.first_wins, lambda heaps: not nim_sum(heaps)),
            SAME: _first_line_fits(NORMAL.first_wins, NORMAL.first_wins),
        },
        direction="Line breaks mean nothing here. Turn the whole input into one list of numbers.",
        approach="Keep the place in the list where the next case begins. K is there, and a slice "
        "of the K numbers after it gives the heaps. Then move the place past them.",
        skeleton="""
def batch_judge(text):
    numbers = [int(word) for word in text.split()]
    lines = []
    place = 1  # where the next case begins
    for _ in range(numbers[0]):  # T times; _ names a counter that we never use
        count = numbers[place]
        heaps = ...
        place += ...
        normal = ...  # "WIN" or "LOSE"
        misere = ...
        # An f before the quotes puts each variable's value in place of its {name}.
        lines.append(f"NORMAL: {normal} MISERE: {misere}")
    return lines
""",
        why="The slice starts just after K, so K can never be mistaken for a heap. A "
        "case needs only a nim-sum and a look for a large heap. The expression `a if test else b` "
        "gives `a` when the test is true, and otherwise `b`. An `f` before the quotes puts each "
        "variable's value in place of its name in braces.",
    ),
    Program(
        name="misere-move",
        model=misere_move,
        returns=MOVE,
        truth=lambda heaps: one_winning_move(MISERE, heaps),
        fault=lambda after, heaps: heap_move_fault(MISERE, heaps, after),
        small=small_heaps,
        large=_large,
        allows=heaps_within(1000),
        needs="1,000 heaps, and 10¹⁸ stones in a heap",
        show=lambda heaps: analysed(MISERE, heaps),
        misconceptions={
            "this leaves an even number of singles, as in normal play. Leave an odd number.": (
                lambda after, heaps: (
                    max((0, *heaps)) < 2
                    or after in [*NORMAL.winning_moves(heaps), _leaves_even(heaps)]
                )
            )
        },
        direction="Count the large heaps. There are three cases: none, one, and more.",
        approach="With no large heap, take a single if their number is even. With exactly one, "
        "cut it so as to leave an odd number of singles. With more, play normal Nim.",
        skeleton="""
def misere_move(heaps):
    # enumerate gives each heap's index i together with its size.
    large = [i for i, size in enumerate(heaps) if size > 1]  # indexes of the large heaps
    singles = heaps.count(1)  # how many heaps have the size 1
    total = nim_sum(heaps)
    after = list(heaps)  # a copy to change
    if len(large) == 1:
        ...
    if not large:  # the list is empty
        ...  # mind the position with no stones
    for i, size in enumerate(heaps):
        ...
    return None
""",
        why="The three cases are those of the proof. With no stones the player to move has won, "
        "but there is no move to return, so that answer is `None` too. `heaps.count(1)` counts "
        "the singles, and `heaps.index(1)` is the index of the first. The expression "
        "`a if test else b` gives `a` when the test is true, and otherwise `b`.",
    ),
]


PREDICTIONS = [
    Prediction(
        name="marienbad",
        choices={
            "The first player": "Tempting, but the players change their moves to suit the goal.",
            "The second player": "",
        },
        answer="The second player",
        why="The second player wins 1-3-5-7 under both rules, though not by quite the same moves.",
    ),
    Prediction(
        name="rules-disagree",
        choices={
            "Fewer than 10": "",
            "About 30": "That is near the number of P-positions, but most of them stay P.",
            "About half": "The new labels are not a matter of chance. Most do not change at all.",
            "Nearly all": "The label at the end changes, but the change does not spread far.",
        },
        answer="Fewer than 10",
        why="There are just five, and they have something in common.",
    ),
    Prediction(
        name="whose-turning-point",
        choices={
            "Always your opponent": "You would have to leave it, and you leave only nim-sums of 0.",
            "Always you": "",
            "It can be either": "Your opponent has many choices, but you decide what they face.",
        },
        answer="Always you",
        why="You leave only balanced positions, and with exactly one large heap none is balanced.",
    ),
    Prediction(
        name="wrong-line",
        choices={
            "The first": "Three singles are three moves, so the first player takes the last stone.",
            "The second": "Two singles are two moves, so the second player takes the last stone.",
            "The third": "",
        },
        answer="The third",
        why="(1, 2, 3) has a large heap and the nim-sum 0, so it is lost under both rules.",
    ),
]

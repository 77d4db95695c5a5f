"""Subtraction games."""

from collections.abc import Iterator
from random import Random

from nimlib import Subtraction, value_strip
from nimlib.checking.forms import NUMBER, NUMBERS, TRUTH, pair
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle, refutes
from nimlib.exercises.cases import MOVE_SETS
from nimlib.exercises.scales import TOP, reaching
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, number, remark, stack

Case = tuple[int, Heaps]
UNSORTED = "the loop stops at the first move that is too large, but the moves may be in any order."


def one_heap(x: int, moves: list[int]) -> bool:
    wins: list[bool] = []
    for n in range(x + 1):
        wins.append(any(not wins[n - move] for move in moves if move <= n))
    return wins[x]


def huge_heap(x: int, moves: list[int]) -> bool:
    window = (True,) * max(moves)  # the labels just below heap n; a move below 0 is no help
    first_seen: dict[tuple[bool, ...], int] = {}
    wins: list[bool] = []
    while window not in first_seen:
        first_seen[window] = len(wins)
        wins.append(any(not window[-move] for move in moves))
        window = (*window[1:], wins[-1])
    start = first_seen[window]
    period = len(wins) - start
    return wins[x] if x < start else wins[start + (x - start) % period]


def _alice_wins(x: int, moves: Heaps) -> bool:
    return Subtraction(moves).first_wins([x])


def usable(n: int, moves: Heaps) -> Iterator[int]:
    """The moves that a loop sees if it stops at the first that is too large."""
    for move in moves:
        if move > n:
            return
        yield move


def _stops_early(x: int, moves: Heaps) -> bool:
    wins: list[bool] = []
    for n in range(min(x, 10**5) + 1):
        wins.append(any(not wins[n - move] for move in usable(n, moves)))
    return wins[-1]


def _table(x: int, moves: Heaps) -> Figure:
    game = Subtraction(moves)
    first = max(0, x - 19)
    labels = [value != 0 for value in game.part_values(tuple(range(first, x + 1)))]
    if losing := game.winning_moves([x]):
        why = f"Alice wins by leaving {number(losing[0][0])}, which is P."
    else:
        why = f"Bob wins: from {number(x)} there is no move to a P-position."
    return stack(value_strip(labels, moves, first=first) if x < 1000 else None, remark(why))


def _by_hand_fault(answer: Heaps) -> str | None:
    for n in sorted({*range(13), *answer}):
        if n > 12:
            return "Only the sizes from 0 to 12 are wanted."
        if (n in answer) == _alice_wins(n, (2, 3)):
            return f"Look again at the heap of {n}. What are its options, if it has any?"
    return None


def _unsorted_fault(case: Case) -> str | None:
    if case[0] > 10_000 or not 0 < len(case[1]) <= 100 or 0 in case[1]:
        raise ValueError("Keep x to at most 10,000, with 1 to 100 moves, each of 1 or more.")
    if case == (3, (4, 1)):
        return "That one is in the lesson. Find a case of your own."
    says, truth = (("Bob", "Alice")[solve(*case)] for solve in (_stops_early, _alice_wins))
    return refutes(says, truth, "The program")


def _small() -> list[Case]:
    return [(x, moves) for x in range(25) for moves in MOVE_SETS]


def telling(x: int, moves: Heaps) -> list[int]:
    """Heaps of x or a little less: a loss, and for each move a heap that no other move wins."""
    game, low = Subtraction(moves), max(0, x - 4 * max(moves) - 60)
    first = max(0, low - max(moves))
    wins = dict(enumerate(game.part_values(tuple(range(first, x + 1))), first))
    found = {}
    for n in range(low, x + 1):
        if len(ways := {move for move in moves if move <= n and not wins[n - move]}) < 2:
            found[min(ways, default=0)] = n
    return sorted(found.values())


def _large(random: Random) -> Iterator[Case]:
    for x in (28, 32, 36, 40, 50, 70, 100, 300, 1000, 3000, 10_000):
        for count, most in (2, 9), (4, 9 + x // 20), (10 if x in (50, 10_000) else 3, x // 2):
            moves = tuple(random.sample(range(1, most + 1), count))
            yield from ((n, moves) for n in telling(x, moves))
        yield from ((x, (x,)), (x - 1, (x,)), (5, (x, 1)))


# Of all the sets of moves up to 12: one for each period above 24, and those that settle last.
LONG_PERIODS = [
    *((1, 4, 7, 8), (2, 5, 7, 9), (2, 3, 6, 8, 9), (2, 3, 6, 7, 9), (1, 4, 7, 8, 11)),
    *((2, 6, 8, 11), (1, 4, 9, 10), (2, 4, 7, 9, 11), (1, 6, 9, 10), (1, 4, 7, 10, 11)),
    *((1, 3, 4, 6, 8, 9, 12), (2, 5, 6, 9, 11), (2, 5, 7, 12), (2, 9, 11), (2, 9, 11, 12)),
    *((2, 5, 6, 7, 8, 11, 12), (1, 8, 11, 12), (2, 5, 6, 7, 11, 12), (3, 7, 10), (3, 7, 10, 11)),
    *((2, 7, 9, 12), (2, 3, 9, 11), (3, 4, 8, 11, 12), (3, 8, 11), (3, 8, 11, 12), (1, 6, 11, 12)),
]
LATE = [(2, 4, 7), (4, 6, 11), (3, 4, 5, 8, 12), (4, 9, 11)]


def _huge(random: Random) -> Iterator[Case]:
    yield from ((x, moves) for x in range(25, 45) for moves in LATE)
    short = [(1, 12), *((a, 12) for a in range(3, 12, 2)), (11,), (12,), tuple(range(1, 13))]
    for column in range(6, 60):
        moves = tuple(random.sample(range(1, 13), 3))
        yield from ((x, moves) for x in telling(reaching(random, column), moves)[:3])
        late = LATE[-1]  # a heap that ends in the digits of a small one, but has the other label
        unlike = (n for n in range(38) if _alice_wins(n, late) != _alice_wins(2**column + n, late))
        yield 2**column + next(unlike), late
    for moves in [*LATE, *short, *LONG_PERIODS]:
        for top, order in (TOP, moves), (random.randrange(TOP), moves[::-1]):
            yield from ((x, order) for x in telling(top, moves))


def moves_within(moves: Heaps, count: int, most: int) -> bool:
    return 0 < len(moves) <= count and all(0 < move <= most for move in moves)


EXERCISES = [
    Puzzle(
        name="table-by-hand",
        form=NUMBERS,
        model=[0, 1, 5, 6, 10, 11],
        fault=_by_hand_fault,
        direction="Start at 0 and work upward. Can anyone move from a heap of 1?",
        approach="Each time you find a P, mark the heaps 2 and 3 above it as N.",
        skeleton="0 and 1 are P, which makes 2, 3 and 4 N. The next unmarked heap is P.",
        why="Nobody can move from 0 or 1, so both are P. Then 2, 3 and 4 can reach one of them, "
        "and 5 and 6 cannot. The pattern P P N N N repeats.",
    ),
    Puzzle(
        name="early-break",
        form=pair("a pair of x and the moves, such as `(9, [1, 4])`", NUMBER, NUMBERS),
        model=(1, [2, 1]),
        fault=_unsorted_fault,
        show=lambda case: _table(*case),
        direction="What does `break` assume about the moves that come later in the list?",
        approach="Put a move that is too large in front of the move that wins.",
        skeleton="Let Alice win at once by taking every stone, with her move last in the list.",
        why="`break` skips all the later moves, which is safe only if they are larger still. "
        "Either sort the moves first or write `continue`.",
    ),
    Program(
        name="one-heap",
        model=one_heap,
        returns=TRUTH,
        truth=_alice_wins,
        small=_small,
        large=_large,
        allows=lambda x, moves: x <= 10_000 and moves_within(moves, 10, 10_000),
        needs="x = 10,000 with 10 moves",
        show=_table,
        misconceptions={
            UNSORTED: same_as(_stops_early),
            "every answer is the wrong way round. `True` means that Alice wins.": same_as(
                lambda x, moves: not _alice_wins(x, moves)
            ),
            "this is the answer for x − 1 stones. The table needs x + 1 entries.": (
                lambda answer, x, moves: x == 0 or answer == _alice_wins(x - 1, moves)
            ),
            "this assumes that one stone can always be taken. Whoever cannot move loses, even "
            "with stones left.": same_as(lambda x, moves: _alice_wins(x, (1, *moves))),
        },
        direction="The label of a heap depends only on the labels of smaller heaps.",
        approach="Fill a list from 0 to x. Skip a move that is too large: `wins[-1]` is no error.",
        skeleton="""
def one_heap(x, moves):
    wins = [False] * (x + 1)
    for n in range(x + 1):
        for move in moves:
            if ... and ...:
                wins[n] = True
    return wins[x]
""",
        why="Each heap looks once at each move, so the work is x times the number of moves. A "
        "heap with no legal move gives `any` nothing to look at, and is rightly `False`.",
    ),
    Gaps(
        name="multiples-proof",
        text="Let a move take from 1 to m stones. Neighbouring multiples of m + 1 differ by [m − "
        "1|m|m + 1], so [no|some|every] move leads from one multiple to another. Any other "
        "heap leaves a remainder r, from 1 to m, on division by m + 1, and taking [m|r|m − "
        "r] stones leads to a multiple. So the multiples of m + 1 are exactly the "
        "[P|N]-positions.",
        gaps={
            "a": ("m + 1", "What exactly is the gap between one multiple of m + 1 and the next?"),
            "b": ("no", "A move takes at most m stones."),
            "c": ("r", "How many stones lie above the multiple just below?"),
            "d": ("P", "These positions include 0, and no move joins two of them."),
        },
        direction="Fill the table for the moves 1, 2, 3 and look at the gaps between the P's.",
        approach="Show the same two things as Bouton's lemmas: no way to stay, and a way back.",
        skeleton="With m = 3: from 8 you can reach only 7, 6 or 5. From each, 4 is in reach.",
        why="Model proof. Two multiples of m + 1 differ by at least m + 1, and a move takes at "
        "most m, so no move leads from one to another. Any other heap has a remainder r from 1 "
        "to m, and taking r stones leaves a multiple. So a player who leaves a multiple can do so "
        "on every turn, and is the one to leave 0. The multiples are the P-positions.",
    ),
    Program(
        name="huge-heap",
        model=huge_heap,
        returns=TRUTH,
        truth=_alice_wins,
        small=_small,
        large=_huge,
        allows=lambda x, moves: x <= TOP and moves_within(moves, 12, 12),
        needs="x = 10¹⁸ with moves of up to 12",
        show=_table,
        misconceptions={UNSORTED: same_as(_stops_early)},
        direction="Follow the proof that the table becomes periodic. It is an algorithm.",
        approach="Keep a dictionary from each window of `max(moves)` labels to where it was seen.",
        skeleton="""
def huge_heap(x, moves):
    # 1. Extend the table until the last max(moves) labels have been seen before.
    # 2. start = where they were first seen; period = the distance between the two.
    # 3. If x is in the table, read it. If not, read start + (x - start) % period.
    ...
""",
        why="A window that comes round again proves the period. The repetition may begin late, "
        "so x is reduced from `start` and not from 0. Treating heaps below 0 as N makes the "
        "first windows like all the others.",
    ),
]

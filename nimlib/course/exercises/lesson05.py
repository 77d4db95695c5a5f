"""Subtraction games."""

from collections.abc import Iterator

from nimlib import LimitError, Subtraction, value_strip
from nimlib.checking.forms import NUMBER, NUMBERS, TRUTH, pair
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle, refutes
from nimlib.course.exercises.move_sets import (
    Case,
    alice_wins,
    huge_cases,
    long_games,
    moves_within,
    small_cases,
)
from nimlib.course.exercises.scales import TOP
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, number, remark, stack

UNSORTED = "the loop stops at the first move that is too large, but the moves may be in any order."


def game_length(x: int, moves: list[int]) -> int:
    lengths: list[int] = []
    for n in range(x + 1):
        reached = [lengths[n - take] for take in moves if take <= n]
        winning = [length for length in reached if length % 2 == 0]  # the options that are P
        if winning:  # an empty list counts as False
            lengths.append(1 + min(winning))
        elif reached:
            lengths.append(1 + max(reached))
        else:
            lengths.append(0)
    return lengths[x]


def huge_heap(x: int, moves: list[int]) -> bool:
    m = max(moves)
    wins: list[bool] = []
    windows: list[list[bool]] = []  # windows[s] is the window from heap s
    while wins[-m:] not in windows:  # wins[-m:] is the last m entries
        n = len(wins)
        if n >= m:
            windows.append(wins[-m:])
        wins.append(any(take <= n and not wins[n - take] for take in moves))
    start = windows.index(wins[-m:])
    period = len(windows) - start
    if x >= start:
        x = start + (x - start) % period
    return wins[x]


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
        if (n in answer) == alice_wins(n, (2, 3)):
            return f"Look again at the heap of {n}. What are its options, if it has any?"
    return None


def _winners(x: int, moves: Heaps) -> tuple[str, str]:
    """The winner that the program names, and the real one."""
    if not moves or 0 in moves:
        raise ValueError("Give at least one move, and make each of them 1 or more.")
    if x > 10**5 or x * len(moves) > 10**7:
        raise LimitError("It can judge up to 100,000 stones with 100 moves.")
    claimed = "Alice" if _stops_early(x, moves) else "Bob"
    true = "Alice" if alice_wins(x, moves) else "Bob"
    return claimed, true


def _false_win_fault(case: Case) -> str | None:
    says, truth = _winners(*case)
    if (says, truth) == ("Bob", "Alice"):
        return "The program is wrong here, but it says Bob. Make it say Alice, and be wrong."
    return refutes(says, truth, "The program")


def _to_order_fault(moves: Heaps) -> str | None:
    if not moves_within(tuple(set(moves)), 100, 100):
        raise ValueError("Give from 1 to 100 moves, each from 1 to 100.")
    game = Subtraction(moves)
    for n in range(max(moves) + 10):  # far enough for the windows from 0 and from 10
        wanted = "P" if n % 10 in (0, 1, 4, 7) else "N"
        label = "N" if game.first_wins([n]) else "P"
        if label != wanted:
            return f"With your moves the heap of {n} is {label}, but it should be {wanted}."
    return None


def _lengths(x: int, moves: Heaps) -> dict[int, int]:
    """The length of the game from each heap up to x, found shortest first."""
    waiting = [sum(take <= n for take in moves) for n in range(x + 1)]
    queue = [n for n in range(x + 1) if not waiting[n]]
    found = dict.fromkeys(queue, 0)
    for n in queue:
        for above in (n + take for take in moves if n + take <= x):
            waiting[above] -= 1
            if above not in found and (found[n] % 2 == 0 or not waiting[above]):
                found[above] = found[n] + 1
                queue.append(above)
    return found


def _lengths_shown(x: int, moves: Heaps) -> Figure | None:
    if x > 19:
        return None
    found = _lengths(x, moves)
    strip = value_strip([found[n] for n in range(x + 1)], moves)
    return stack(remark("The length of the game from each heap:"), strip)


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
        approach="Show the two things from lesson 03: no way to stay, and a way back.",
        skeleton="With m = 3: from 8 you can reach only 7, 6 or 5. From each, 4 is in reach.",
        why="Model proof. Two multiples of m + 1 differ by at least m + 1, and a move takes at "
        "most m, so no move leads from one to another. Any other heap has a remainder r from 1 "
        "to m, and taking r stones leaves a multiple. So a player who leaves a multiple can do so "
        "on every turn, and is the one to leave 0. The multiples are the P-positions. In "
        "Bachet's game m is 10, so the first player wins by taking 1, which leaves 99.",
    ),
    Program(
        name="game-length",
        model=game_length,
        returns=NUMBER,
        truth=lambda x, moves: _lengths(x, moves)[x],
        small=small_cases,
        large=long_games,
        allows=lambda x, moves: x <= 10_000 and moves_within(moves, 10, 10_000),
        needs="x = 10,000 with 10 moves",
        show=_lengths_shown,
        misconceptions={
            "this says who wins. The answer is a number of moves.": same_as(alice_wins),
            "the last position is counted as a move. With no move to make, the length is 0.": (
                same_as(lambda x, moves: _lengths(x, moves)[x] + 1)
            ),
        },
        direction="Fill a table upward from 0, as before, but with a number for each heap.",
        approach="The winner chooses the shortest game among the options that are P. The loser "
        "chooses the longest among all the options. A heap is P just when its game lasts an "
        "even number of moves, since the opponent then moves last. Skip a move that is too "
        "large: a negative index silently reads from the end of the list.",
        skeleton="""
def game_length(x, moves):
    lengths = []
    for n in range(x + 1):
        reached = [lengths[n - take] for take in moves if take <= n]
        winning = [length for length in reached if ...]  # the options that are P
        if winning:  # an empty list counts as False
            lengths.append(...)
        elif reached:
            lengths.append(...)
        else:
            lengths.append(...)
    return lengths[x]
""",
        why="The game from a heap is one move longer than the game from the option chosen. The "
        "winner must hurry only among the moves that win. No table of P and N is needed, because "
        "the player to move wins just when the number of moves is odd.",
    ),
    Proof(
        name="odd-moves-proof",
        direction="Use the pattern from lesson 03, with the even heaps as the set.",
        approach="What does taking an odd number do to an even heap? And which move is sure to "
        "be allowed from every odd heap, however small?",
        skeleton="The game must end, because … No way to stay: from an even heap, every move … "
        "A way back: an odd heap has at least one stone, so …",
        why="Every move takes at least one stone, so the game must end, and the pattern from "
        "lesson 03 applies. Our set is the even heaps.\n\n"
        "No way to stay. An even number minus an odd number is odd. Every move takes an odd "
        "number, so no move leads from an even heap to an even heap.\n\n"
        "A way back. An odd heap has at least one stone, and 1 is in the move set. So we may take "
        "1, which leaves an even heap.\n\n"
        "Hence the even heaps are exactly the P-positions. We did need the move 1: with the move "
        "set {3}, the heap of 1 is odd and yet P. ∎",
        points=(
            "I showed that every move from an even heap leaves an odd one.",
            "I named a move that is allowed from every odd heap, even a heap of 1.",
            "I said where I used the fact that 1 is in the move set.",
            "I said why this settles the labels: by the pattern from lesson 03, or by induction.",
        ),
    ),
    Puzzle(
        name="game-to-order",
        form=NUMBERS,
        model=[2, 5, 8],
        fault=_to_order_fault,
        show=lambda moves: value_strip([alice_wins(n, moves) for n in range(20)]),
        direction="No move may lead from one P-position to another. Which moves does that forbid?",
        approach="Cross out every difference between two of 0, 1, 4, 7, 10, 11, 14, … Then make "
        "sure that each of the other heaps has a way back.",
        skeleton="1 − 0, 4 − 1 and 4 − 0 forbid the moves 1, 3 and 4. The heap of 2 must be N, so "
        "which move do you need? Go on to the heaps 3, 5, 6, 8 and 9.",
        why="The differences between P-positions end in 0, 1, 3, 4, 6, 7 or 9, so a move can end "
        "only in 2, 5 or 8. The heap of 2 needs the move 2, the heap of 5 needs 5, and the heap "
        "of 8 needs 8. These three are enough: taking 2 also leads from 3, 6 and 9 to 1, 4 and "
        "7, and the same moves serve every larger heap with the same last digit.",
    ),
    Puzzle(
        name="false-win",
        form=pair("a pair of x and the moves, such as `(9, [1, 4])`", NUMBER, NUMBERS),
        model=(3, [2, 1]),
        fault=_false_win_fault,
        show=lambda case: _table(*case),
        direction="What does `break` assume about the moves that come later in the list?",
        approach="Overlooking a move can make the program take an N heap for P. What will it "
        "then believe about a heap that can move there?",
        skeleton="With the moves `[2, 1]` it gets the heap of 1 wrong. Write its table under the "
        "true one, and go on until it has N where the true table has P.",
        why="`break` skips all the later moves, which is safe only if they are larger still. So "
        "the program takes some N heap for P. Later entries are built on that one, and a move to "
        "it looks like a win. The cure is to sort the moves, or to skip only the move that is too "
        "large, as `labels` does.",
    ),
    Program(
        name="huge-heap",
        model=huge_heap,
        returns=TRUTH,
        truth=alice_wins,
        small=small_cases,
        large=huge_cases,
        allows=lambda x, moves: x <= TOP and moves_within(moves, 12, 12),
        needs="x = 10¹⁸ with moves of up to 12",
        show=_table,
        misconceptions={UNSORTED: same_as(_stops_early)},
        direction="Do what we did for {2, 4, 7}: find two equal windows, and then a small heap "
        "with the same label as x.",
        approach="Grow the table one heap at a time, and keep a list of its windows. Stop at a "
        "window that is in the list already: `window in windows` says whether it is, and "
        "`windows.index(window)` says where.",
        skeleton="""
def huge_heap(x, moves):
    m = max(moves)
    wins = []
    windows = []  # windows[s] is the window from heap s
    while wins[-m:] not in windows:  # wins[-m:] is the last m entries
        n = len(wins)
        if n >= m:
            windows.append(wins[-m:])
        wins.append(...)  # True if heap n is N
    start = ...
    period = ...
    if x >= start:
        x = ...  # a small heap with the same label
    return wins[x]
""",
        why="The first window that comes back proves the period. The repetition may begin late, "
        "so the remainder is counted from `start` and not from 0, and a heap below `start` is "
        "read straight from the table.",
    ),
]


PREDICTIONS = [
    Prediction(
        name="first-of-21",
        choices={
            "Take 1": "",
            "Take 2": "That leaves 19, and your opponent takes 3.",
            "Take 3": "It is the quickest way down, but it leaves 18, and your opponent takes 2.",
            "It is too early to matter": "The end is far off, but one slip here loses the game.",
        },
        answer="Take 1",
        why="Only leaving 20 wins. To see what is special about 20, start from the end.",
    ),
    Prediction(
        name="stuck-with-stones",
        choices={
            "P": "You cannot take all three stones, but you do not need to.",
            "N": "",
            "Neither: it is a draw": "The last stone is never taken, but somebody cannot move.",
        },
        answer="N",
        why="Take 2. Your opponent faces one stone, cannot move, and so loses.",
    ),
    Prediction(
        name="fourth-block",
        choices={
            "P, as the pattern says": "Three blocks are persuasive, but they used only two moves.",
            "N, against the pattern": "",
        },
        answer="N, against the pattern",
        why="From 15 you can take all 15 stones. That move was too large for every heap before.",
    ),
    Prediction(
        name="two-n-heaps",
        choices={
            "Always N": "You can win either heap alone, but your opponent may answer in the other.",
            "Always P": "Two equal heaps are P, by the mirror strategy. These need not be equal.",
            "It varies": "",
        },
        answer="It varies",
        why="The heaps of 1 and 4 are both N. Yet (1, 1) is P, while (1, 4) is N.",
    ),
]

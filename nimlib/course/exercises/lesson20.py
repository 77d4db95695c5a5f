"""The contest workshop. Its last five exercises are in mixed_set.py."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from random import Random

from nimlib import LimitError, Subtraction, value_strip
from nimlib.checking.forms import NUMBERS, TRUTH, Form
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle
from nimlib.course.exercises.mixed_set import MIXED_SET
from nimlib.course.exercises.scales import TOP, heaps_within
from nimlib.games.scores import margins
from nimlib.validation import Heaps, whole
from nimlib.views.coin_row import signed
from nimlib.views.figure import Figure, count, remark

_MOST_COINS, _LARGEST_COIN = 20_000, 10**9


def front_margin(coins: Sequence[int]) -> int:
    n = len(coins)
    margin = [0] * (n + 1)  # margin[i] is for the coins from place i on
    for i in range(n - 1, -1, -1):
        gains = []
        for end in range(i + 1, min(i + 3, n) + 1):
            gains.append(sum(coins[i:end]) - margin[end])
        margin[i] = max(gains)
    return margin[0]


def _true_front(coins: Sequence[int]) -> int:
    """The margin, found from scores: you get all the coins that your opponent does not."""
    totals, scores = [0, *accumulate(reversed(coins))], [0]
    for total in totals[1:]:
        scores.append(total - min(scores[-3:]))
    return 2 * scores[-1] - totals[-1]


def _always_taking_three(coins: Sequence[int]) -> int:
    return sum(coin if i % 6 < 3 else -coin for i, coin in enumerate(coins))


def _never_behind(coins: Sequence[int]) -> int:
    ahead = [0, 0, 0]
    for i in reversed(range(len(coins))):
        ahead = [max(0, *(sum(coins[i : i + n + 1]) - ahead[n] for n in range(3))), *ahead[:2]]
    return ahead[0]


def _own_score(coins: Sequence[int]) -> int:
    return (sum(coins) + _true_front(coins)) // 2


def _small_rows() -> Iterator[tuple[Heaps]]:
    return ((coins,) for n in range(1, 7) for coins in product((1, 2, 9), repeat=n))


def _large_rows(random: Random) -> Iterator[tuple[Heaps]]:
    for n in (*range(7, 20), 30, 100, 300, 1000, 5000, _MOST_COINS):
        for digits in 2, 9:
            yield (tuple(random.randint(1, 10 ** random.randint(0, digits)) for _ in range(n)),)
    yield from (((_LARGEST_COIN,) * n,) for n in (3, 4, _MOST_COINS))
    yield (tuple(_LARGEST_COIN if i % 4 == 0 else 1 for i in range(_MOST_COINS)),)


def _front_shown(coins: Sequence[int]) -> Figure:
    gains = [sum(coins[:n]) - _true_front(coins[n:]) for n in range(1, min(3, len(coins)) + 1)]
    take = gains.index(max(gains)) + 1
    return remark(
        f"A best first move takes {count(take, 'coin')}, worth {sum(coins[:take])} in all, and "
        f"leaves the opponent a margin of {signed(_true_front(coins[take:]))}."
    )


def _plan_and_best(coins: Heaps) -> tuple[int, int]:
    if len(coins) % 2 or not coins or 0 in coins:
        raise ValueError("Give an even number of coins, at least 2, each worth at least 1.")
    if len(coins) > 1000:
        raise LimitError("It can judge up to 1,000 coins.")
    return abs(sum(coins[::2]) - sum(coins[1::2])), margins(coins)[-1][0]


def _plan_fault(coins: Heaps) -> str | None:
    plan, best = _plan_and_best(coins)
    if plan == best:
        return f"The claim gives {plan} here, and that is the margin. Try another row."
    return None


def _plan_explained(coins: Heaps) -> str:
    plan, best = _plan_and_best(coins)
    return (
        f"The claim gives {plan}, but the margin is {best}. Whenever it is your turn, the row is "
        "even again, so you may choose afresh between its odd and its even places. A plan that "
        "never loses need not be the best plan."
    )


def three_takes_win(n: int, k: int) -> bool:
    period = 2 * k + k % 2
    place = n % period
    return place >= k or place % 2 == 1


def _true_three_takes(n: int, k: int) -> bool:
    if k <= 12:
        return Subtraction({1, k, k + 1}).first_wins((n,))
    last = (k - 1) // 2 * 2  # the last of the first run of P-positions
    return n % (last + k + 2) not in range(0, last + 1, 2)


def _large_takes(random: Random) -> Iterator[tuple[int, int]]:
    for bits, odd in product((4, 7, 12, 20, 29, 40, 56), (0, 1)):
        k = random.randrange(2**bits, 2 ** (bits + 1), 2) + odd
        period, even = 2 * k + odd, random.randrange(0, k, 2)
        for place in 0, even, even + 1, k - 2, k - 1, k, k + 1, period - 1:
            yield random.randrange(1, TOP // period) * period + place, k
    yield from ((TOP, TOP), (TOP - 2, TOP), (TOP, 2), (TOP, 3))


def _takes_shown(n: int, k: int) -> Figure | None:
    if n > 47:
        return None
    return value_strip([_true_three_takes(heap, k) for heap in range(n + 1)])


PREDICTIONS = [
    Prediction(
        name="four-coins",
        choices={
            "The 2": "That uncovers the 9. Who takes it?",
            "The 1": "",
            "It makes no difference": "One of the two moves hands over the 9.",
        },
        answer="The 1",
        why="Your opponent must then uncover the 9 for you, from one side or the other.",
    ),
    Prediction(
        name="every-k",
        choices={
            "Yes, for every k": "Try k = 6. Can you win from a heap of 6?",
            "No, it fails for some k": "",
        },
        answer="No, it fails for some k",
        why="With k = 6, a heap of 6 is won in one move. Two values of k were too few.",
    ),
    Prediction(
        name="last-lost-heap",
        choices={
            "None": "It is a natural guess, but the table was too short.",
            "A few dozen": "",
            "More than a thousand": "They do come back, but they stay rare.",
        },
        answer="A few dozen",
        why="After more than two hundred wins in a row, the lost heaps come back.",
    ),
]

EXERCISES = [
    Gaps(
        name="margins-by-hand",
        text="The interval 3, 9 has the margin [−6|6|9]. The interval 3, 9, 6 has the margin "
        "[−3|0|3]. The interval 9, 6, 2 has the margin [−1|5|11]. In the whole row you should take "
        "the [3|2], and the margin is [−2|2|4].",
        gaps={
            "3, 9": ("6", "Take the better coin. What does your opponent get?"),
            "3, 9, 6": ("0", "For each end, subtract the margin of the two coins that it leaves."),
            "9, 6, 2": ("5", "For each end, subtract the margin of the two coins that it leaves."),
            "the move": ("2", "Which is greater: 3 less one margin, or 2 less the other?"),
            "the row": ("2", "Subtract the margin of the three coins that you leave."),
        },
        direction="Start with the three intervals of two coins, and work upwards.",
        approach="For each end, take the coin's worth, and subtract the margin of what is left.",
        skeleton="The pairs have the margins 6, 3 and 4. For 3, 9, 6, compare 3 − 3 with 6 − 6.",
        why="The pairs have the margins 6, 3 and 4, and the two intervals of three have 0 and 5. "
        "In the whole row, the 3 gives 3 − 5 = −2, and the 2 gives 2 − 0 = 2. So you take the 2, "
        "and win by 11 to 9.",
    ),
    Proof(
        name="even-row-proof",
        direction="Number the places 1, 2, 3, … from the left. What do you notice at the two ends?",
        approach="One end is at an odd place, and the other at an even place. Suppose that you "
        "take the odd one. What can your opponent reach? And what is open to you after that?",
        skeleton="Add up the coins at the odd places, and those at the even places. I choose … "
        "On each of my turns, the two ends are … After my move, both ends are … So I collect …",
        why="Number the places from the left, once and for all. Add up the coins at the odd "
        "places, and those at the even places. Call the kind with the greater total mine, or "
        "either kind if the totals are equal.\n\n"
        "On each of my turns an even number of coins is left, at consecutive places. So one end "
        "is odd and the other even, and I take the one of my kind. Its neighbour is of the other "
        "kind, so both ends now are, and my opponent must take a coin of that kind.\n\n"
        "I therefore collect every coin of my kind, and these are worth at least half of the "
        "total. ∎",
        points=(
            "I gave a plan, and said how the first player decides on it before moving.",
            "I showed that the plan's move is there on every turn, and not only on the first.",
            "I showed that the opponent can never take a coin that the plan needs.",
            "I used the even length: on the row 1, 9, 1 the first player loses.",
        ),
    ),
    Puzzle(
        name="odd-or-even-places",
        form=NUMBERS,
        model=(1, 1, 2, 1, 1, 2),
        fault=_plan_fault,
        explain=_plan_explained,
        direction="You have a function that is plainly right. Let it look for you.",
        approach="Write the claim as a function, and give both to `counterexample`, with every row "
        "of 2, 4 and 6 small coins. A case is a tuple of arguments, so one row is `(row,)`.",
        skeleton="""
def claim(row):
    return abs(sum(row[0::2]) - sum(row[1::2]))

cases = [(row,) for row in product([1, 2], repeat=...)]
counterexample(claim, margin, cases)
""",
        why="The odd places and the even places both add up to 4, so the claim gives 0. But take "
        "the 2 on the right. Whichever 1 your opponent takes, you can then choose afresh between "
        "the odd and the even places, and get the other 2 as well. The margin is 2.",
    ),
    Program(
        name="front-margin",
        model=front_margin,
        returns=Form("a whole number, which may be negative", lambda n: whole(n, "It", -TOP)),
        truth=_true_front,
        small=_small_rows,
        large=_large_rows,
        allows=lambda coins: heaps_within(_MOST_COINS, 1, _LARGEST_COIN)(coins) and 0 not in coins,
        needs="20,000 coins",
        show=_front_shown,
        misconceptions={
            "This is what happens if both players always take three coins. Taking fewer can "
            "leave a large coin just out of your opponent's reach.": same_as(_always_taking_three),
            "This is the first player's score. The margin is that score less the "
            "opponent's.": same_as(_own_score),
            "A margin can be negative. Does your search for the best move start from 0?": same_as(
                _never_behind
            ),
        },
        direction="Coins only ever go from the left. So what is enough to describe a position?",
        approach="Let margin[i] be the margin of the coins from place i on. Fill this list from "
        "the right, with a loop: 20,000 calls are too deep for recursion.",
        skeleton="""
def front_margin(coins):
    n = len(coins)
    margin = [0] * (n + 1)
    for i in range(n - 1, -1, -1):
        # Try taking 1, 2 and 3 coins, if there are so many.
        margin[i] = ...
    return margin[0]
""",
        why="A position is just the place of the first coin that is left, so there are only n + 1 "
        "of them. Each has at most three moves, and a move is worth its coins, less the margin "
        "of what it leaves.",
    ),
    Program(
        name="three-takes",
        model=three_takes_win,
        returns=TRUTH,
        truth=_true_three_takes,
        small=lambda: ((n, k) for k in range(2, 11) for n in range(45)),
        large=_large_takes,
        allows=lambda n, k: n <= TOP and 2 <= k <= TOP,
        needs="n and k of 10¹⁸",
        show=_takes_shown,
        misconceptions={
            "This is right for even k. Make a table for an odd k too.": same_as(
                lambda n, k: n % (2 * k) not in range(0, k, 2)
            ),
            "This is right for odd k. Make a table for an even k too.": same_as(
                lambda n, k: n % (2 * k + 1) not in range(0, k, 2)
            ),
        },
        direction="Copy `labels` under a new name, and change its moves. Print a line for each k "
        "from 2 to 9.",
        approach="Ask `guess_period` about each line. The even k follow one rule, and the odd k "
        "another. Within a period, where are the P-positions?",
        skeleton="""
def three_takes_win(n, k):
    if k % 2 == 0:
        period = ...
    else:
        period = ...
    place = n % period
    ...
""",
        why="The period is 2k for even k, and 2k + 1 for odd k. On a ring of that length, mark "
        "the even places below k. From a marked place, taking 1 leads to an odd place, or to the "
        "last place of the ring. Taking k or k + 1 leads round to a place of k or more, except "
        "that with even k the place 0 can reach k − 1, which is odd. So there is no way to stay. "
        "From an odd place below k, take 1. From a place of k or more, take k or k + 1, whichever "
        "leaves an even place: it is below k. So there is a way back.",
    ),
    *MIXED_SET,
]

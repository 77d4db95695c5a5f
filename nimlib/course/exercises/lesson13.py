"""Surreal numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import floor
from random import Random
from typing import Any

from nimlib import Domineering
from nimlib.checking.forms import FRACTION, TYPED_FRACTION, WORDS, pair
from nimlib.checking.gaps import Gaps, spelling
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle
from nimlib.course.exercises.cases import picture
from nimlib.games.partizan import simplest_between
from nimlib.validation import brief
from nimlib.views.figure import Figure, remark

Gap = tuple[Fraction, Fraction]
_FENCE = (
    "The options only mark the ends of a gap. The value is the simplest number in the gap, "
    "wherever that lies."
)


def simplest(low: Fraction, high: Fraction) -> Fraction:
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -simplest(-high, -low)
    step = Fraction(1)
    while True:
        candidate = (low // step + 1) * step
        if candidate < high:
            return candidate
        step /= 2


def _mean_fault(gap: Gap) -> str | None:
    low, high = gap
    if not 0 < low < high:
        return "Choose numbers with 0 < a < b."
    value, mean = simplest_between(low, high), (low + high) / 2
    if value > mean:
        return None
    if value == mean:
        return f"Here the value is {value}, and that is the average."
    return f"The value is {value}, below the average, as the claim says."


def _mean_explained(gap: Gap) -> str:
    low, high = gap
    return (
        f"{{{low} | {high}}} is {simplest_between(low, high)}, while the average is "
        f"{(low + high) / 2}. {_FENCE}"
    )


def _number_fault(given: Any, right: str) -> str | None:
    if spelling(given, right) is None:
        return None
    try:
        FRACTION.read(given)
    except ValueError:
        return "cannot be read as a number, such as `2` or `'5/8'`."
    return ""


def _board_fault(board: str) -> str | None:
    position = Domineering(board)
    if board.count(".") > 16:
        return "Use at most 16 free squares. Far fewer are enough."
    value = position.value()
    return None if value == Fraction(3, 4) else f"That board is worth `{brief(value)}`."


def _birth(low: Fraction, high: Fraction) -> Figure:
    value = simplest_between(low, high)
    if value.denominator == 1:
        return remark(f"Of the whole numbers strictly between the two, {value} is nearest to 0.")
    return remark("No number strictly between the two has a smaller denominator.")


def _small() -> list[Gap]:
    gaps = combinations([Fraction(n, 4) for n in range(-12, 13)], 2)
    return sorted(gaps, key=lambda gap: sum(x.denominator + abs(x) for x in gap))


def _large(random: Random) -> Iterator[Gap]:
    for bits in (3, 4, 5, 8, 12, 16, 20, 24, 32, 40, 48, 56, 64):
        step, size = Fraction(1, 2**bits), 2**bits
        low = random.randrange(size**2 // 2, size**2 - 2 * size) * step
        whole, other = Fraction(floor(low)), Fraction(random.randrange(size - 2), size - 1)
        gaps = [(low, low + step), (low, low + 3 * step), (low, Fraction(size)), (-low, step)]
        gaps += [(whole, whole + step), (whole - step, whole), (whole - step, whole + step)]
        gaps += [(whole, whole + 1), (Fraction(0), step), (other, other + Fraction(1, size - 1))]
        gaps += [(Fraction(1, 2), 1 - step), (step, Fraction(1)), (whole + step, whole + 1 - step)]
        yield from (gap for a, b in gaps for gap in ((a, b), (-b, -a)))


PREDICTIONS = [
    Prediction(
        name="who-wins-the-boot",
        choices={
            "Left, whoever starts": "",
            "Right, whoever starts": "Right does have a move, but see what it leaves for Left.",
            "Whoever starts": "Left does win if she starts. But follow Right's first move too.",
            "Whoever goes second": "One of Left's first moves does lose, but she has another.",
        },
        answer="Left, whoever starts",
        why="If Left starts, she moves to 0, and Right has no move. If Right starts, he must move "
        "to 1. Left moves from there to 0, and again Right has no move.",
    ),
    Prediction(
        name="boot-beside-a-stalk",
        choices={
            "Left, whoever starts": "She wins the boot by itself, but the stalk favours Right.",
            "Right, whoever starts": "He wins the stalk by itself, but the boot favours Left.",
            "Whoever starts": "In a close contest it is tempting to move first. Here it costs you.",
            "Whoever goes second": "",
        },
        answer="Whoever goes second",
        why="Left has three first moves and Right has two, and all five lose. Left's advantage in "
        "the boot exactly cancels Right's advantage in the stalk.",
    ),
    Prediction(
        name="a-quarter-or-one",
        choices={
            "1/4": "Play this game minus 1/4. Left can start by moving to 1/4 − 1/4 = 0, and win.",
            "1/2": "",
            "5/8": "That is the average, which happened to be right for {0 | 1}.",
            "3/4": "It does lie between the options, but so do many other numbers.",
        },
        answer="1/2",
        why="Raising Left's option from 0 to 1/4 makes no difference at all. We will play the "
        "difference of this game and 1/2 to see why.",
    ),
    Prediction(
        name="the-cheapest-part",
        choices={
            "In the boot": "Her best move there goes from 1/2 to 0, which she cannot afford.",
            "In the big corner": "It is worth 0, but a move in it is not free: it leaves −1.",
            "In the stalk": "",
        },
        answer="In the stalk",
        why="The total is −1/4 + 1/2 + 0 = 1/4, and Left must leave a total of 0 or more. Cutting "
        "the top edge turns the stalk into RB, worth −1/2, and the total into 0. Every other move "
        "costs at least 1/2.",
    ),
]

EXERCISES = [
    Gaps(
        name="four-outcomes",
        text="The game {1 | 0} has the outcome [Left|Right|first|second]. "
        "The game {−1 | 0} has the outcome [Left|Right|first|second]. "
        "The game {∗ | } has the outcome [Left|Right|first|second]. "
        "The game {1 | ∗} has the outcome [Left|Right|first|second].",
        gaps={
            "a": ("first", "If Right starts, whose turn is it when they reach 0?"),
            "b": ("Right", "If Left starts, she leaves −1. Who has a move there?"),
            "c": ("second", "Left has a move and Right has none. But is her move good?"),
            "d": ("Left", "If Right starts, he leaves ∗. Who takes the last move?"),
        },
        direction="Play each game twice: once with Left starting, and once with Right starting.",
        approach="After the first move it is the other player's turn, in 0, 1, −1 or ∗. You know "
        "who wins each of those.",
        skeleton="In {1 | 0}, Left starts by moving to 1. Right is then to move in 1, so … wins. "
        "Right starts by moving to 0. Left is then to move in 0, so … wins.",
        why="A move to 0 always wins, since the opponent is left with no move. A move to ∗ always "
        "loses, since the opponent answers by moving to 0. A move to 1 wins for Left, and a move "
        "to −1 loses for her. In {∗ | }, Right cannot start and Left's only start loses.",
    ),
    Gaps(
        name="negative-proof",
        text="We must show that the [first|second] player wins G − G. Use induction on the height "
        "of G's tree. If G has no options, the starter loses at once. "
        "Otherwise, suppose that Left starts, by moving in G to an option A. Then [Left|Right] can "
        "move in −G to −A. That leaves A − A, which is [0|1|A] by induction, since A has a lower "
        "tree than G. Every other opening, by either player and in either part, can be copied "
        "likewise. So the player who copies makes the [last|last but one] move.",
        gaps={
            "a": ("second", "Being equal to 0 means a win for which player?"),
            "b": ("Right", "In the negative, the players have changed places."),
            "c": ("0", "It is a game of smaller height minus itself, so induction applies."),
            "d": ("last", "The player who copies always has an answer."),
        },
        direction="Picture a Hackenbush drawing beside its twin with the colours swapped.",
        approach="Every move in one part has a copy, for the other player, in the other part.",
        skeleton="The play goes from G − G to A − G, and then to A − A.",
        why="There are four kinds of opening: by Left or by Right, and in G or in −G. Each has a "
        "copy in the other part, which leaves A − A for some option A of G. By induction that is "
        "0, so the starter, whose turn it is again, loses.",
    ),
    Proof(
        name="one-more-option",
        direction="H ≥ G says who wins a certain game, when a certain player starts. Write that "
        "down first.",
        approach="List Right's first moves in H − G. His moves in −G come from Left's moves in G. "
        "Can Left copy each of them?",
        skeleton="We show that Left wins H − G when Right starts. If he moves in H, to B, then she "
        "moves in −G to …, which leaves …. If he moves in −G, to −A, then A is …, so she ….",
        why="We must show that Left wins H − G when Right starts. If he has no move, she has won. "
        "Otherwise he moves in one of the two parts.\n\n"
        "Suppose that he moves in H, to B. His options in H and G are the same, so B is also an "
        "option of his in G. Hence Left can move in −G to −B. That leaves B − B.\n\n"
        "Suppose that he moves in −G, to −A. Then A is one of Left's options in G, and she still "
        "has it in H. She moves there, and leaves A − A.\n\n"
        "By Lemma 1, both B − B and A − A are 0. It is Right's turn, so he loses. Left never "
        "needed her new option, and nobody can make her use it. ∎",
        points=(
            "I said that the task is to show that Left wins H − G when Right starts.",
            "I answered Right's moves in H, and said why Left has the copy in −G.",
            "I answered Right's moves in −G, and said why Left has the copy in H.",
            "I used Lemma 1 to say that Right, to move, loses what is left.",
        ),
    ),
    Gaps(
        name="simplest-by-hand",
        fault=_number_fault,
        text="The game {−3 | 5} equals [−2|0|1|4]. The game {1 | 7} equals [1|2|4|6]. "
        "The game {1/2 | 1} equals [1/2|5/8|3/4|1]. The game {3/8 | 7/8} equals [1/2|5/8|3/4|1].",
        gaps={
            "{-3|5}": ("0", "Which number is born first of all?"),
            "{1|7}": ("2", "Which whole number strictly between them is nearest to 0?"),
            "{1/2|1}": ("3/4", "No whole number or half fits strictly between. Try quarters."),
            "{3/8|7/8}": ("1/2", "Try halves before quarters and eighths."),
        },
        direction="Walk down the birthday tree from 0 until you land strictly between the options.",
        approach="Prefer a whole number, nearest to 0. Failing that, a half, then a quarter.",
        skeleton="For {1 | 7}: 0 is too small, so add a blue edge. Does 1 fit? If not, go on.",
        why="0 lies between −3 and 5. Of the whole numbers 2 to 6, the simplest is 2. Between 1/2 "
        "and 1 the first to fit is 3/4, and between 3/8 and 7/8 it is 1/2. Only one of the four "
        "is the average of its options.",
    ),
    Puzzle(
        name="the-average",
        form=pair('a pair of numbers, such as `("1/4", 1)`', TYPED_FRACTION, TYPED_FRACTION),
        model=("1/4", "5/8"),
        fault=_mean_fault,
        explain=_mean_explained,
        direction="Choose the value first, and then put a and b round it.",
        approach="Put b just above a simple number, and a farther below it.",
        skeleton="Let the value be 1/2, with a = 1/4.",
        why=f"{{1/4 | 5/8}} is 1/2, while the average is 7/16. {_FENCE}",
    ),
    Program(
        name="simplest-number",
        model=simplest,
        returns=FRACTION,
        truth=simplest_between,
        small=_small,
        large=_large,
        allows=lambda low, high: (
            -(2**64) <= low < high <= 2**64 and max(low.denominator, high.denominator) <= 2**64
        ),
        needs="numbers of size 2⁶⁴, with denominators up to 2⁶⁴",
        show=_birth,
        misconceptions={
            "this is the average. The value is the simplest number between the two.": same_as(
                lambda low, high: (low + high) / 2
            ),
            "when several whole numbers fit, the simplest is the one nearest to 0, which need "
            "not be the least.": same_as(
                lambda low, high: (
                    floor(low) + 1 if floor(low) + 1 < high else simplest_between(low, high)
                )
            ),
        },
        direction="Deal with 0 first. For a gap below 0, solve its mirror image above 0.",
        approach="Try the first multiple of 1 above `low`, then of 1/2, then of 1/4, and so on. "
        "`low // step` counts the whole steps that fit into `low`, even for fractions.",
        skeleton="""
def simplest(low, high):
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -simplest(..., ...)
    step = Fraction(1)
    while True:
        candidate = ...  # the least multiple of step that is above low
        if candidate < high:
            return candidate
        step /= 2
""",
        why="For a gap above 0, the least whole number that fits is the simplest. If none "
        "fits, then at the first step that works only one multiple does: of two neighbours, one "
        "would have been a multiple of the step before.",
    ),
    Puzzle(
        name="three-quarters",
        form=WORDS,
        model="...|.#.|.##",
        fault=_board_fault,
        show=lambda board: picture(Domineering(board)),
        direction="The board must favour Left a little more than the boot does. Six squares, "
        "within a 3 × 3 frame, are enough.",
        approach="A row of three squares can be typed in 8 ways, so there are only 512 boards in "
        "that frame. Try them all, with one loop for each row.",
        skeleton="""
rows = ["...", "..#", ".#.", ".##", "#..", "#.#", "##.", "###"]
for top in rows:
    for middle in rows:
        for bottom in rows:
            board = top + "|" + middle + "|" + bottom
            if ...:
                print(board)
""",
        why="On the board `...|.#.|.##`, Left's best move leaves a position worth 1/2, and Right's "
        "best leaves one worth 1. The simplest number between them is 3/4. Left also has a worse "
        "move, to ∗, which is no number. Lesson 15 shows that worse options can be ignored.",
    ),
]

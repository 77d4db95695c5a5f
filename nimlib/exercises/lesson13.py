"""Surreal numbers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import floor
from random import Random
from typing import Any

from nimlib import Domineering, Game
from nimlib.checking.forms import FRACTION, TYPED_FRACTION, WORDS, pair
from nimlib.checking.gaps import spelling
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle
from nimlib.exercises.cases import picture
from nimlib.games import notation
from nimlib.games.partizan import from_parts, simplest_between
from nimlib.validation import brief
from nimlib.views.figure import Figure, remark

Gap = tuple[Fraction, Fraction]
_NAMES = {"star": "*", "up": "^", "down": "v"}
_FENCE = (
    "The options only fence off an interval. The value is the oldest number inside, wherever that "
    "lies."
)


def simplest(low: Fraction, high: Fraction) -> Fraction:
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -simplest(-high, -low)
    step = Fraction(1)
    while (floor(low / step) + 1) * step >= high:
        step /= 2
    return (floor(low / step) + 1) * step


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


def _form_fault(given: Any, right: str) -> str | None:
    """Values are compared. Then each pair of braces must hold just its canonical options."""
    if spelling(given, right) is None:
        return None
    unfinished = []

    def braces(left: set[Game], right: set[Game]) -> Game:
        game = Game(left, right)
        unfinished.append((set(game.left), set(game.right)) != (left, right))
        return game

    try:
        if isinstance(given, str):
            text = _NAMES.get(given.strip().lower(), given)
            value = notation.read(text, from_parts, braces)
            unfinished.append(bool(re.search(r"[\d*∗^v↑↓})]\s*[-+−]", text)))  # a sum
        else:
            value = Game.of(given)
    except ValueError:
        return "cannot be read as a game. Use braces and a bar, as in `'{1|-1}'`, or a name."
    if value != Game.parse(right):
        return ""
    if any(unfinished):
        return "has the right value, but its form can be simplified further."
    return None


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


EXERCISES = [
    Gaps(
        name="negative-proof",
        text="We must show that the [first|second] player wins G − G. If Left starts, by moving "
        "in G to an option A, then [Left|Right] can move in −G to −A. That leaves A − A, "
        "which is [0|1|A] by induction. Every other opening can be copied likewise, so the "
        "player who copies makes the [last|last but one] move.",
        gaps={
            "a": ("second", "Being equal to 0 means a win for which player?"),
            "b": ("Right", "Negation swaps the roles of the players."),
            "c": ("0", "It is a simpler game of the same kind, so use the induction."),
            "d": ("last", "The copier always has an answer."),
        },
        direction="Picture a Hackenbush drawing beside its twin with the colours swapped.",
        approach="Every move in one part has a mirror image, for the other player, in the other.",
        skeleton="G − G → A − G → A − A.",
        why="Model proof. We must show that the second player wins G − G. If Left moves in G to "
        "A, then Right has the move from −G to −A. That leaves A − A, which is 0 by "
        "induction. The other three kinds of first move are mirrored in the same way, so the "
        "second player makes the last move.",
    ),
    Gaps(
        name="simplest-by-hand",
        fault=_number_fault,
        gaps={
            "{-3|5}": ("0", "Which number is born first of all?"),
            "{1|7}": ("2", "Which whole number strictly between them is nearest to 0?"),
            "{1/2|1}": ("3/4", "No whole number or half fits strictly between. Try quarters."),
            "{3/8|7/8}": ("1/2", "Try halves before quarters and eighths."),
        },
        direction="Walk down the tree of birthdays from 0 until you land strictly between.",
        approach="Prefer a whole number, nearest to 0. Failing that, a half, then a quarter.",
        skeleton="Only one of the four is the average of its options.",
        why="0 lies between −3 and 5. Of the whole numbers 2 to 6, the oldest is 2. Between 1/2 "
        "and 1 the first to fit is 3/4, and between 3/8 and 7/8 it is 1/2.",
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
        direction="Deal with 0 first, and turn a negative interval into a positive one.",
        approach="Try the first multiple of 1 above `low`, then of 1/2, then of 1/4, and so on.",
        skeleton="""
def simplest(low, high):
    if low < 0 < high:
        return 0
    if high <= 0:
        return -simplest(..., ...)
    step = Fraction(1)
    while True:
        candidate = ...  # the least multiple of step that is above low
        if candidate < high:
            return candidate
        step /= 2
""",
        why="For a positive interval, the least whole number that fits is the oldest. If none "
        "fits, then at the first step that works only one multiple does: of two neighbours, one "
        "would have been a multiple of the step before.",
    ),
    Gaps(
        name="simplify",
        fault=_form_fault,
        gaps={
            "{-1,1|0,2}": ("{1|0}", "Left wants the largest option, and Right the smallest."),
            "{-1,0|0,1}": ("*", "Keep each player's best option. Which game has just those?"),
            "{*|*}": ("0", "Whoever starts hands over a star. So who wins?"),
            "{*|0,*}": ("v", "Swap the players, and compare with the last board above."),
        },
        direction="Try deleting first. It works whenever the options can be compared.",
        approach="Star and 0 cannot be compared. But a move to star can be answered by one to 0.",
        skeleton="In the last two, ask whether that answer is at least as good as G for its maker.",
        why="In the first two, deleting leaves {1 | 0} and {0 | 0}, which is star. The second "
        "player wins {∗ | ∗}, so it is 0: both options are reversible. In the last, G ≤ 0, so "
        "Right's move to star is reversed by Left's answer 0. That leaves {∗ | 0}, which is down.",
    ),
    Puzzle(
        name="three-quarters",
        form=WORDS,
        model="...|.#.|.##",
        fault=_board_fault,
        show=lambda board: picture(Domineering(board)),
        direction="3/4 is {1/2 | 1}, so it slightly favours Left. Six squares are enough.",
        approach="Search: a 3 × 3 board has only 512 patterns of free and taken squares.",
        skeleton="""
for squares in product(".#", repeat=9):
    board = "|".join("".join(squares[i : i + 3]) for i in (0, 3, 6))
    if ...:
        print(board)
""",
        why="On such a board, Left's best move leaves a position worth 1/2 and Right's best leaves "
        "one worth 1. The simplest number between them is 3/4.",
    ),
]

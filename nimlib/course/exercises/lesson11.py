"""Take and break."""

import re
from collections.abc import Iterator
from random import Random

from nimlib import Octal, mex, value_strip
from nimlib.checking.forms import NUMBER, NUMBERS, WORDS
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle, refutes
from nimlib.course.exercises.cases import move_fault, picture
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, listing, quoted, remark, stack

KAYLES, DAWSON = Octal("0.77"), Octal("0.137")
_CODES = ("0.3", "0.1", "0.2", "0.4", "0.07", "0.77", "0.137", "0.303", "0.6", "0.156")


def octal_value(code: str, n: int) -> int:
    g: list[int] = []
    for size in range(n + 1):
        reached = set()
        for take in range(1, len(code) - 1):
            digit = code[take + 1]
            keep = size - take
            if digit in "1357" and keep == 0:
                reached.add(0)
            if digit in "2367" and keep > 0:
                reached.add(g[keep])
            if digit in "4567":
                for a in range(1, keep // 2 + 1):
                    reached.add(g[a] ^ g[keep - a])
        g.append(mex(reached))
    return g[n]


def _code_fault(code: str) -> str | None:
    digits = Octal(code).code
    for take, (given, right) in enumerate(zip(digits[2:].ljust(3, "0"), "307"), start=1):
        if given != right:
            return f"Look again at digit {take}. May taking {take} leave no row? One row? Two?"
    return None if digits == "0.307" else "The code should allow no other moves."


def _dawson_fault(n: int) -> str | None:
    if n < 35:
        return "The claim is about rows of 35 or more."
    claimed, true = (f"g(n + 34) = g(n) = {DAWSON.grundy([row])}" for row in (n, n + 34))
    return refutes(claimed, true)


def _row(code: str, n: int) -> Figure:
    game = Octal(code)
    leaves = list(game.leaves(n))
    values = sorted({game.grundy(pieces) for pieces in leaves})
    words = f"One move can leave {quoted(leaves)}, with the values {quoted(values)}."
    return stack(value_strip(game.sequence(n)) if n < 48 else None, remark(words))


def _small() -> list[tuple[str, int]]:
    return [*((code, n) for n in range(12) for code in _CODES), ("0.0", 3), ("0.30", 3)]


def _large(random: Random) -> Iterator[tuple[str, int]]:
    for n in (14, 18, 24, 32, 50, 100, 250, 500):
        yield from (
            (f"0.{random.randrange(1, 8**4):04o}".rstrip("0"), n - less) for less in range(4)
        )
        yield from ((code, n) for code in ("0.137", "0.0007", "0.6") if n in (24, 100, 500))
    yield from (("0.3", 257), ("0.7376", 476))  # the second has the largest value of all, 150


def _rows_explained(after: Heaps) -> str:
    rows = KAYLES.normalize(after)
    values = listing(KAYLES.part_values(rows))
    return f"The rows of {listing(rows)} have the values {values}, whose nim-sum is 0."


PREDICTIONS = [
    Prediction(
        name="kayles-row-of-four",
        choices={
            "0": "A row of 4 can be won: take the middle two. So its value is not 0.",
            "1": "",
            "2": "Taking two pins from an end leaves a row of 2, so the mex cannot be 2.",
            "4": "That would need options worth 0, 1, 2 and 3. Look for one worth 1.",
        },
        answer="1",
        why="A row of 4 can become 3, or 1 and 2, or 2, or 1 and 1. These are worth 3, 3, 2 and "
        "0, and the least value missing is 1.",
    ),
    Prediction(
        name="kayles-width",
        choices={
            "8": "Some of the 1s line up, but most values do not.",
            "9": "With that width, the values drift sideways from line to line.",
            "12": "",
            "14": "With that width, the pattern slides two places to the left on each line.",
        },
        answer="12",
        why="With 12 values to a line, most values are the same as the one above them.",
    ),
    Prediction(
        name="kayles-last-line",
        choices={
            "Yes, that line repeats for ever": "It looks settled, but nothing has proved it.",
            "No, but a later line does": "",
            "No, and no line ever does": "A move can reach any distance back, so that was a fair "
            "fear. But the exceptions do die out.",
        },
        answer="No, but a later line does",
        why="The very next line differs in two places. The line after that is the one that lasts, "
        "as we are about to prove.",
    ),
    Prediction(
        name="misere-row-of-nine",
        choices={
            "Yes, by taking the middle pin": "That wins under normal play. Under misère play, "
            "whoever moves first from 4 and 4 can win.",
            "Yes, but by some other move": "The value 4 suggests so, but every move has an answer.",
            "No, every first move loses": "",
        },
        answer="No, every first move loses",
        why="Search finds a winning reply to every first move. The row is P, though misère Nim "
        "says that its value should make it N.",
    ),
]

EXERCISES = [
    Gaps(
        name="kayles-proof",
        text="If the row has an odd number of pins, knock down the middle [one|two]. If it has "
        "an even number, knock down the middle [one|two]. This leaves two [equal|unequal] "
        "rows, perhaps empty, whose sum has the value [0|1]. So the first player wins.",
        gaps={
            "a": ("one", "The two rows that are left should match. Try a row of 5."),
            "b": ("two", "What is left must be an even number of pins."),
            "c": ("equal", "Why were the middle pins chosen?"),
            "d": ("0", "What is g ⊕ g?"),
        },
        direction="Recall how two equal heaps were won in Nim.",
        approach="Make two equal rows with your first move.",
        skeleton="7 → 3 + 3 takes one pin; 8 → 3 + 3 takes two.",
        why="Model proof. From an odd row take the one middle pin, and from an even row the two "
        "middle pins. That leaves two equal rows, perhaps empty, whose values have the xor 0. So "
        "every row of one pin or more has a move to a P-position, and its value is not 0.",
    ),
    Puzzle(
        name="kayles-by-hand",
        form=NUMBERS,
        model=(2, 2, 3, 6),
        fault=lambda after: move_fault(KAYLES, (3, 5, 6), KAYLES.normalize(after)),
        show=lambda after: picture(KAYLES, after),
        explain=_rows_explained,
        direction="Look up the values of 3, 5 and 6.",
        approach="The rows of 3 and 6 have equal values. So make the row of 5 worth 0.",
        skeleton="A row is worth 0 once it has become two equal rows.",
        why="The values are 3, 4 and 3, with the xor 4. Taking the middle pin of the 5 leaves "
        "2 and 2, and the values 3, 2, 2, 3 cancel.",
    ),
    Puzzle(
        name="octal-code",
        form=WORDS,
        model="0.307",
        fault=_code_fault,
        direction="Find a digit for taking one pin, one for taking two, and one for taking three.",
        approach="Add 1 if the move may leave no row, 2 if one row, 4 if two rows.",
        skeleton="A pin from an end leaves one row, or none if it was alone. Two pins: never.",
        why="Taking an end pin leaves no row or one, so the first digit is 1 + 2 = 3. Taking two "
        "is not allowed: 0. Taking three may leave no row, one or two: 7.",
    ),
    Puzzle(
        name="hasty-period",
        form=NUMBER,
        model=51,
        fault=_dawson_fault,
        direction="Do not trust your eyes: let a loop compare.",
        approach="Put `dawson.sequence(200)` in a list. Compare each value with the one 34 later.",
        skeleton="""
values = dawson.sequence(200)
for n in range(35, 150):
    if ...:
        print(n)
""",
        why="g(51) = 2 but g(85) = 9. That is the last exception: the periodicity theorem proves "
        "the period 34 from 52 on, as `dawson.period()` will tell you.",
    ),
    Proof(
        name="dawson-twin-proof",
        direction="A row of n + 1 pins has n of something. What?",
        approach="A move in 0.07 chooses two neighbouring pins, that is, the space between them. "
        "Which other spaces can then never be chosen?",
        skeleton="Put a marker in each space. A move in 0.07 is a choice of … Afterwards the "
        "markers that cannot be chosen are … So the two games have the same …, and therefore …",
        why="Put a marker in each of the n spaces between the n + 1 pins. Call a marker live "
        "while the pins on both sides of it are standing. A move in 0.07 knocks down the two "
        "pins beside a live marker, and any live marker may be chosen.\n\n"
        "Those two pins touch the chosen marker, the markers next to it if there are any, and no "
        "others. So the move ends the life of just that marker and its live neighbours.\n\n"
        "That is the rule of Dawson's chess, played on a row of n markers. So at every stage the "
        "moves of the two games match one for one, and lead to positions that match.\n\n"
        "Matching positions have equal values, by induction on the number of live markers: their "
        "options match and have fewer, so the mex is taken of the same values. With no live "
        "marker, both values are 0. ∎",
        points=(
            "I said which move of one game matches which move of the other, and left none out.",
            "I showed that matching moves lead to positions that match again.",
            "My argument covers a move at the end of a row, as well as one in the middle.",
            "I said why matching options give equal Grundy values, and what any induction is on.",
        ),
    ),
    Program(
        name="octal-value",
        model=octal_value,
        forbids=("Octal",),
        returns=NUMBER,
        truth=lambda code, n: Octal(code).grundy([n]),
        small=_small,
        large=_large,
        allows=lambda code, n: n <= 500 and bool(re.fullmatch(r"0\.[0-7]{1,4}", code)),
        needs="n = 500 with a code of four digits",
        show=_row,
        direction="Generalise the lesson's loop for Kayles. Each digit allows up to three things.",
        approach="The digit for taking `take` pins is `code[take + 1]`. It includes the 1 if it is "
        "1, 3, 5 or 7. Which digits include the 2, and the 4? A row left is never empty.",
        skeleton="""
def octal_value(code, n):
    g = []
    for size in range(n + 1):
        reached = set()
        for take in range(1, len(code) - 1):
            digit = code[take + 1]
            keep = size - take
            if digit in "1357" and ...:
                ...
            # Do likewise for the digits that include 2, and 4.
        g.append(mex(reached))
    return g[n]
""",
        why="The three parts of a digit are kept apart: 1 needs nothing to be left, 2 needs "
        "something to be left, and 4 needs two rows of at least one pin. A split into a and b is "
        "the same as one into b and a, so half of them are enough.",
    ),
]

"""Take and break."""

import re
from collections.abc import Iterator
from random import Random

from nimlib import Octal, mex, value_strip
from nimlib.checking.forms import NUMBER, NUMBERS, WORDS
from nimlib.checking.program import Program
from nimlib.checking.puzzles import Gaps, Puzzle, refutes
from nimlib.exercises.cases import move_fault, picture
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, listing, quoted, remark, stack

KAYLES, DAWSON = Octal("0.77"), Octal("0.137")
_CODES = ("0.3", "0.1", "0.2", "0.4", "0.07", "0.77", "0.137", "0.303", "0.6", "0.156")


def octal_value(code: str, n: int) -> int:
    g: list[int] = []
    for size in range(n + 1):
        reached = set()
        for take, digit in enumerate(map(int, code[2:]), start=1):
            rest = size - take
            if digit & 1 and rest == 0:
                reached.add(0)
            if digit & 2 and rest > 0:
                reached.add(g[rest])
            if digit & 4:
                reached.update(g[a] ^ g[rest - a] for a in range(1, rest // 2 + 1))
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
        approach='`Octal("0.137").sequence(200)` gives the values.',
        skeleton="`[n for n in range(35, 150) if g[n] != g[n + 34]]`",
        why="g(51) = 2 but g(85) = 9. That is the last exception: the periodicity theorem proves "
        "the period 34 from 52 on.",
    ),
    Program(
        name="octal-value",
        model=octal_value,
        returns=NUMBER,
        truth=lambda code, n: Octal(code).grundy([n]),
        small=lambda: [(code, n) for n in range(12) for code in _CODES],
        large=_large,
        allows=lambda code, n: n <= 500 and bool(re.fullmatch(r"0\.[0-7]{0,3}[1-7]", code)),
        needs="n = 500 with a code of four digits",
        show=_row,
        direction="Generalise the lesson's loop for Kayles. Each digit allows up to three things.",
        approach="`digit & 1`, `digit & 2` and `digit & 4` tell which. A row left is never empty.",
        skeleton="""
def octal_value(code, n):
    g = []
    for size in range(n + 1):
        reached = set()
        for take, digit in enumerate(map(int, code[2:]), start=1):
            rest = size - take
            if digit & 1 and ...:
                ...
            # and likewise for 2 and 4
        g.append(mex(reached))
    return g[n]
""",
        why="The three parts of a digit are kept apart: 1 needs nothing to be left, 2 needs "
        "something to be left, and 4 needs two rows of at least one pin. A split into a and b is "
        "the same as one into b and a, so half of them are enough.",
    ),
]

"""Reading heap sizes, move sets and numbers from text that a person has typed or pasted."""

import re
from contextlib import suppress
from fractions import Fraction

from nimlib.validation import Heaps, brief, move_set

MAX_DIGITS = 1000

# Plain equivalents of what other keyboards type. Unicode's NFKC would quietly read 2³ as 23.
KEYBOARD: dict[int, str] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "‐‑‒–—−ー"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"), ""),
    **{ord(wide): plain for wide, plain in zip("、､【】「」", ";;[][]")},
}

_BRACKETS = ("()", "[]", "{}")
_JOINING_DASH = re.compile(r"(?<=\w)(?:-|[ \t]+-[ \t]+)(?=\w)")
_RANGE = re.compile(r"(?<![\w-])(?<!- )(\d+) *- *(\d+)(?!\w| *-)")  # but 1-3-4 is a list
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_GROUPED = re.compile(r"(?<!\w)\d{1,3}(?:[\xa0\u2009\u202f]\d{3})+(?!\w)")
_NUMBER = re.compile(r"\d+|0[bB][01]+|0[xX][0-9a-fA-F]+")


def parse_heaps(text: str) -> Heaps:
    """Read heap sizes from text. They may be separated by spaces, commas, semicolons or dashes.

    Anything unclear, such as "1,000", raises a ValueError that says how to write it.

    >>> parse_heaps("3-5-8"), parse_heaps("[3, 5, 8]"), parse_heaps("0b11 0b101 0b1000")
    ((3, 5, 8), (3, 5, 8), (3, 5, 8))
    """
    if not isinstance(text, str):
        raise ValueError(f"Expected text such as '3 5 8', not {brief(text)}.")
    text = text.translate(KEYBOARD).strip()
    bracketed = text[:1] + text[-1:] in _BRACKETS
    if bracketed:
        text = text[1:-1]
    if grouped := _GROUPED.search(text):  # many spreadsheets mark thousands with a no-break space
        raise ValueError(
            f"{brief(' '.join(grouped[0].split()))} could be one number or several. Write it "
            "without a gap for one number, or type plain spaces for several."
        )
    chunks = _JOINING_DASH.sub(" ", text).replace(";", " ").split()
    chunks = [chunk.strip(",") for chunk in chunks if chunk.strip(",")]
    if not chunks and not bracketed:
        raise ValueError("There is no number here. Type some, such as 3 5 8.")
    for chunk in chunks:
        # On its own, 100,200 is a list. Beside other separators its comma may mark thousands.
        if _THOUSANDS.fullmatch(chunk) and (len(chunks) > 1 or ",0" in chunk):
            raise ValueError(
                f"{brief(chunk)} could be one number or several. Write it without commas for "
                "one number, or put a space after each comma for several."
            )
    return tuple(_number(piece) for chunk in chunks for piece in chunk.split(",") if piece)


def parse_moves(text: str) -> tuple[int, ...]:
    """Read a subtraction game's move set from text, as distinct moves in increasing order.

    >>> parse_moves("{4, 1, 3, 1}")
    (1, 3, 4)
    """
    moves = move_set(parse_heaps(text))
    for low, high in _RANGE.findall(text.translate(KEYBOARD)):
        if int(high) - int(low) > 1:
            as_range = " ".join(map(str, range(int(low), int(high) + 1)[:6]))
            if int(high) - int(low) > 5:
                as_range += " …"
            raise ValueError(
                f"{brief(f'{low}-{high}')} could be a range or two moves. Write out each move: "
                f"{brief(as_range)} or {brief(f'{low} {high}')}."
            )
    return moves


def parse_number(text: str) -> int:
    """Read exactly one whole number from text."""
    numbers = parse_heaps(text)
    if len(numbers) != 1:
        raise ValueError(f"Type one number, not {brief(text)}.")
    return numbers[0]


def parse_fraction(text: str) -> Fraction:
    """Read one number from text. It may be negative, a fraction or a decimal.

    >>> parse_fraction("−3 / 4"), parse_fraction("0.5")
    (Fraction(-3, 4), Fraction(1, 2))
    """
    plain = re.sub(r" */ *", "/", text.translate(KEYBOARD)).strip()
    plain = {"¼": "1/4", "½": "1/2", "¾": "3/4"}.get(plain, plain)
    if "e" not in plain.lower() and len(plain) <= MAX_DIGITS:
        with suppress(ValueError, ZeroDivisionError):
            return Fraction(plain)
    raise ValueError(f"Type one number, such as 2, -3/4 or 5/4, not {brief(text)}.")


def _number(piece: str) -> int:
    if len(piece) > MAX_DIGITS:
        raise ValueError(f"{brief(piece)} is too long: a number may have {MAX_DIGITS} digits.")
    if not _NUMBER.fullmatch(piece):
        fault = "is negative" if re.fullmatch(r"-\d+", piece) else "is not a whole number"
        raise ValueError(f"{brief(piece)} {fault}. Use whole numbers in digits, such as 3 5 8.")
    if not piece.isdecimal():
        return int(piece, 0)
    if len(piece) > 2 and piece[0] == "0":
        raise ValueError(
            f"{brief(piece)} starts with 0. Write binary with 0b in front, as in 0b101, and "
            "thousands without a gap, as in 1000."
        )
    return int(piece)

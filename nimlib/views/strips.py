"""A table of one-heap values as a strip of cells, with the moves from one heap drawn on it."""

from collections.abc import Iterable, Sequence
from typing import Any

from nimlib.budget import limits, refusal
from nimlib.validation import brief, collection, move_set, whole
from nimlib.views.canvas import Canvas, Row, arrow, box, label, narrow
from nimlib.views.figure import Figure, join_panels, stack

_CELL = 34
_MOST_UNBROKEN = 12  # this many cells are still legible when they shrink to a phone's width
ON_A_PHONE = 10
"""How many cells fit across a phone. A longer strip wraps, and then has no arrows."""


def value_strip(
    values: Iterable[Any],
    moves: Iterable[int] | None = None,
    per_row: int = 24,
    first: int = 0,
    noun: str = "heap",
) -> Figure:
    """Draw a list of values as a strip of cells, each numbered with its heap size.

    For example, `value_strip(Subtraction({1, 3, 4}).sequence(10))` shows the Grundy values of heaps
    0 to 10.

    - `values` has one entry for each heap. True is shown as N, False as P, and None as a blank.
    - `moves` are the amounts that a move may take. If you give them, the strip is a single row,
      with arrows from the last heap to its options.
    - `per_row` is the number of cells in each row.
    - `first` is the size of the first heap.
    - `noun` replaces "heap" in the picture's description, such as "place" for a row of coins.
    """
    items = collection(values, "a value")
    per_row, first = whole(per_row, "per_row", least=1), whole(first, "first")
    if not isinstance(noun, str) or not noun.strip():
        raise ValueError(f'noun must be a word, such as "place", not {brief(noun)}.')
    if len(items) > limits.board:
        raise refusal(f"A strip of {len(items):,} values is too long to draw", "board")
    if moves is not None:
        return strip(items, len(items) - 1, move_set(moves), first, noun)
    per_row = min(per_row, ON_A_PHONE) if narrow.get() else per_row
    rows = range(0, len(items), per_row)
    return stack(
        *(_row(items[i : i + per_row], first + i, noun) for i in rows), wrap="<div>{}</div>"
    )


def _row(values: Sequence[Any], first: int, noun: str) -> Figure:
    """Draw a row. A long one is made of pieces, so that even a stored picture can wrap."""
    entire = strip(values, first=first, noun=noun)
    piece = ON_A_PHONE // 2
    if len(values) <= _MOST_UNBROKEN:
        return entire
    starts = range(0, len(values), piece)
    pieces = (strip(values[i : i + piece], first=first + i, noun=noun, margin=0) for i in starts)
    return join_panels(pieces, entire.text)


def strip(
    values: Sequence[Any],
    at: int | None = None,
    moves: Sequence[int] = (),
    first: int = 0,
    noun: str = "heap",
    margin: int = 3,
) -> Figure:
    """Draw one row of cells, with arrows from the cell at the index `at` to its options.

    A value of None is a cell that hasn't been filled in yet.
    """
    canvas = Canvas()
    reached = [] if at is None else [at - move for move in moves if move <= at]
    per_line = min(len(values), ON_A_PHONE) if narrow.get() else len(values)
    wraps = per_line < len(values)
    y = 20 if at is None or wraps else 74
    row = Row((margin + _CELL / 2, y), (_CELL, 58), max(1, per_line))
    texts = [cell_text(value) for value in values]
    for n, shown in enumerate(texts):
        centre = row[n]
        zero = shown in ("P", "0")
        edge = "orange" if n == at else "blue" if n in reached else "line"
        fill = "sand" if zero else "tile" if shown else "paper"
        if n == at and not shown:
            shown = "?"
        canvas.add(
            box(centre, (_CELL - 4, 30), fill, edge, 1 if edge == "line" else 2.5),
            label(centre, shown, size=16 if len(shown) < 3 else 12, bold=zero),
            label((centre[0], centre[1] + 27), first + n, "soft", 13),
        )
    if at is not None and not wraps:
        for n in reached:
            start, end = row[at][0], row[n][0]
            rise = 24 + 72 * (at - n) / (at - reached[-1] + 1)
            middle = (start + end) / 2
            canvas.add(arrow((start, y - 17), (middle, y - 17 - rise), (end, y - 17), "blue"))
    filled = [shown for shown in texts if shown]
    alt = f"Values from {noun} {first} on: {' '.join(filled) or 'none yet'}"
    if at is not None and reached:
        options = ", ".join(str(first + n) for n in reached)
        alt += f". {noun.capitalize()} {first + at} can move to {options}"
    return canvas.figure(2 * margin + per_line * _CELL, row[max(0, len(values) - 1)][1] + 38, alt)


def cell_text(value: Any) -> str:
    """Return the text for a cell: N for True, P for False, and nothing for None."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "N" if value else "P"
    return str(value)

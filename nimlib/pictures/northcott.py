"""Northcott's game. A row is (blue, red), counted from 1; a position is (rows, turn)."""

from collections.abc import Sequence
from typing import Any

from nimlib.validation import brief
from nimlib.views.boards.base import Board, Go, Scene, check_board_size, key
from nimlib.views.canvas import XY, Canvas, box, circle, label
from nimlib.views.figure import Figure, listing
from nimlib.views.tables import XorTable

Rows = Sequence[tuple[int, int]]
Position = tuple[Rows, str]

_SIDE = 40
_STILL_SIDE = 28  # so that three pictures fit across a slide
_TURNS = ("blue", "red")


class NorthcottBoard(Board):
    """The board for Northcott's game. Give it to `play` as `board=NorthcottBoard`.

    A position is (rows, turn). Each row is the squares of the two pieces, (blue, red), counted from
    1. The turn is "blue" or "red".
    """

    help = "Click a dotted square. Your piece in that row slides there."

    def check(self, position: Any) -> None:
        match position:
            case (tuple(rows), "blue" | "red") if rows and all(map(_is_row, rows)):
                check_board_size(len(rows) * self._width(rows), "squares")
            case _:
                raise ValueError(
                    'A position is (rows, turn), with a turn of "blue" or "red". Each row is a '
                    f"pair of squares from 1 up, with Blue's on the left; not {brief(position)}."
                )

    def draw(self, scene: Scene) -> Figure:
        rows, turn = scene.position
        canvas = Canvas(scene.clickable)
        width = self._width(scene.history[0][0])
        _paint(canvas, rows, width, scene.analysis)
        for row, (old, new) in enumerate(zip(scene.previous[0], rows)):
            for square in sorted(set(old) - set(new)):
                canvas.add(circle(_centre(row, square), 13, "", "orange", dashed=True))
        options = list(self.game.options(scene.position))
        reviewed = scene.in_play and not (scene.clickable or scene.waiting)
        if not reviewed:
            for after in options:
                row, square = _slide(scene.position, after)
                at = _centre(row, square)
                name = self.describe(scene.position, after)
                canvas.add(circle(at, 3.5, turn))
                canvas.target(key("square", row, square), name, Go(after), at, (_SIDE, _SIDE))
        note = f"{turn.title()} is to move" if options else f"{turn.title()} can't move"
        return _figure(canvas, rows, width, scene.analysis, note)

    def describe(self, before: Position, after: Position) -> str:
        row, square = _slide(before, after)
        way = "advance" if _gaps(after[0])[row] < _gaps(before[0])[row] else "retreat"
        return f"{way} to square {square} in row {row + 1}"

    def table(self, position: Position) -> XorTable:
        rows = position[0]
        return XorTable(_gaps(rows), [f"row {row + 1}" for row in range(len(rows))], "gap")

    def _width(self, rows: Rows) -> int:
        """Find the width of the board, which is as far as the rules let Red go."""
        reach = [rows, *(after for after, _ in self._listed((rows, "red")))]
        return max(red for some in reach for _, red in some)


def northcott_gaps(rows: Rows, width: int, gaps: bool = True) -> Figure:
    """Draw a position of Northcott's game, with the gap between the pieces in each row.

    Each of the `rows` is the squares of its two pieces, (blue, red), from 1 up to `width`. With
    `gaps=False`, only the pieces are shown.
    """
    if not rows or not all(_is_row(row) and row[1] <= width for row in rows):
        raise ValueError(f"Expected pairs of squares from 1 to {width}, not {brief(rows)}.")
    check_board_size(len(rows) * width, "squares")
    canvas = Canvas()
    _paint(canvas, rows, width, gaps, _STILL_SIDE)
    return _figure(canvas, rows, width, gaps, side=_STILL_SIDE)


def _is_row(row: Any) -> bool:
    match row:
        case (int(blue), int(red)):
            return 1 <= blue < red
    return False


def _gaps(rows: Rows) -> tuple[int, ...]:
    return tuple(red - blue - 1 for blue, red in rows)


def _slide(before: Position, after: Position) -> tuple[int, int]:
    """Return the index of the row that changed, and the square that its piece went to."""
    changed = (row for row, (old, new) in enumerate(zip(before[0], after[0])) if old != new)
    row = next(changed, 0)
    return row, after[0][row][_TURNS.index(before[1])]


def _centre(row: int, square: int, side: int = _SIDE) -> XY:
    return 20 + (square - 0.5) * side, 20 + (row + 0.5) * side


def _paint(canvas: Canvas, rows: Rows, width: int, gaps: bool, side: int = _SIDE) -> None:
    """Draw the squares and the pieces. Blue's pieces are round, and Red's are square."""
    canvas.add(*(label((_centre(0, n, side)[0], 9), n, "soft", 12) for n in range(1, width + 1)))
    for row, (blue, red) in enumerate(rows):
        for square in range(1, width + 1):
            fill = "sand" if gaps and blue < square < red else ("tile", "paper")[(row + square) % 2]
            canvas.add(box(_centre(row, square, side), (side, side), fill, "line", 1, 0))
        left, right = _centre(row, blue, side), _centre(row, red, side)
        canvas.add(label((9, left[1]), row + 1, "soft", 12))
        canvas.add(circle(left, side * 3 / 8, "blue"), label(left, "B", "paper", 15, bold=True))
        canvas.add(
            box(right, (side * 0.675, side * 0.675), "red"),
            label(right, "R", "paper", 15, bold=True),
        )
        if gaps:
            canvas.add(label((28 + width * side, left[1]), f"gap {red - blue - 1}", anchor="start"))


def _figure(
    canvas: Canvas, rows: Rows, width: int, gaps: bool, note: str = "", side: int = _SIDE
) -> Figure:
    blues, reds = (listing(squares, len(rows)) for squares in zip(*rows))
    alt = f"Rows of {width} squares. Row by row, Blue is on {blues}, and Red on {reds}"
    if gaps:
        alt += f". The gaps are {listing(_gaps(rows), len(rows))}"
    height = 22 + len(rows) * side
    if note:
        canvas.add(label((20 + width * side / 2, height + 14), f"{note}."))
        alt = f"{alt}. {note}"
        height = height + 26
    margin = 54 if gaps or note else 0  # a board keeps its size when the analysis is ticked
    return canvas.figure(max(150, 22 + width * side + margin), height, alt, part=side)

"""Tartan games: the board for Rugs, a move as a tartan, and tables that do not start at 0."""

from collections.abc import Callable, Collection, Sequence
from itertools import product
from typing import Any

from nimlib.games.coins import Heads, turn_over
from nimlib.games.pieces import Pair, Rugs
from nimlib.games.theorems import plays_as
from nimlib.pictures.coin_rows import coin
from nimlib.views.boards.base import Clicks, Go, Pick, Scene, check_board_size, key
from nimlib.views.boards.coins import CoinBoard
from nimlib.views.canvas import XY, Canvas, box, circle, label
from nimlib.views.figure import Figure, listing

_SIDE, _EDGE = 36, 24
_SQUARE = _SIDE, _SIDE


def _grid(canvas: Canvas, columns: Sequence[int], rows: Sequence[int]) -> dict[Pair, XY]:
    """Number the edges of a grid, with its first row at the bottom. Return the squares' centres."""
    check_board_size(len(columns) * len(rows), "squares")
    xs = {a: _EDGE + (n + 0.5) * _SIDE for n, a in enumerate(columns)}
    ys = {b: 2 + (len(rows) - n - 0.5) * _SIDE for n, b in enumerate(rows)}
    canvas.add(*(label((x, len(rows) * _SIDE + 14), a, "soft", 13) for a, x in xs.items()))
    canvas.add(*(label((_EDGE / 2, y), b, "soft", 13) for b, y in ys.items()))
    return {(a, b): (xs[a], ys[b]) for a, b in product(columns, rows)}


def _figure(canvas: Canvas, columns: int, rows: int, alt: str) -> Figure:
    return canvas.figure(_EDGE + columns * _SIDE + 2, rows * _SIDE + _EDGE + 2, alt, 1.15, _SIDE)


def table_of(
    function: Callable[[int, int], int], columns: Sequence[int], rows: Sequence[int]
) -> Figure:
    """Draw a table with `function(a, b)` in column a and row b, and highlight its zeros.

    `columns` and `rows` are the values of a and b to include, such as `range(1, 9)`.
    """
    canvas = Canvas()
    values = {square: function(*square) for square in product(columns, rows)}
    for square, at in _grid(canvas, columns, rows).items():
        zero = values[square] == 0
        canvas.add(box(at, _SQUARE, "sand" if zero else "tile", "line", 1, 0))
        canvas.add(label(at, values[square], size=15, bold=zero))
    lines = (f"Row {b}: {' '.join(str(values[a, b]) for a in columns)}" for b in rows)
    alt = f"A table with the columns {listing(columns, 12)}. {'. '.join(lines)}"
    return _figure(canvas, len(columns), len(rows), alt)


def tartan(columns: Collection[int], rows: Collection[int]) -> Figure:
    """Draw a move in a tartan game, which turns every coin where `columns` and `rows` cross.

    Both are counted from 1. The only head is where the last column meets the last row.
    """
    canvas = Canvas()
    head = max(columns), max(rows)
    for (a, b), at in _grid(canvas, range(1, head[0] + 1), range(1, head[1] + 1)).items():
        stripes = [a in columns, b in rows].count(True)
        canvas.add(box(at, _SQUARE, ("paper", "sky", "sand")[stripes], "line", 0.5, 0))
        canvas.add(coin(at, (a, b) == head, stripes == 2))
    alt = (
        f"Stripes along the columns {listing(columns)} and the rows {listing(rows)}. The coins "
        f"where they cross are ringed, and the top right one, {head}, is a head"
    )
    return _figure(canvas, *head, alt)


class RugBoard(CoinBoard):
    """The board for `Rugs`. Give it to `play` as `board=RugBoard`.

    A position lists the heads, each as (column, row), counted from 1.
    """

    help = "Click a head, then the bottom left corner of its rug. For one coin, click it twice."

    def check(self, position: Any) -> None:
        if not plays_as(self.game, Rugs):
            raise ValueError(f"This board draws Rugs, not {self.game}.")
        columns, rows = _size(position)
        check_board_size(columns * rows, "squares")

    def draw(self, scene: Scene) -> Figure:
        canvas = Canvas(scene.clickable)
        columns, rows = _size(scene.history[0])
        centres = _grid(canvas, range(1, columns + 1), range(1, rows + 1))
        head = scene.picked
        corners = set(_rug((1, 1), head)) if head else set()
        for square, at in centres.items():
            is_head = square in scene.position
            canvas.add(box(at, _SQUARE, "sand" if square in corners else "tile", "line", 0.5, 0))
            canvas.add(coin(at, is_head, square == head))
            if not head and is_head != (square in scene.previous):
                canvas.add(circle(at, 15, "", "orange", dashed=True))
        for square, at in centres.items():
            part = key("coin", *square), f"coin {square}"
            if square in corners:
                x, y = at
                right, top = centres[head]
                size = right - x + _SIDE - 2, y - top + _SIDE - 2
                outline = box(((x + right) / 2, (y + top) / 2), size, "", "orange", 2.5)
                move = Go(turn_over(scene.position, _rug(square, head)))
                canvas.target(*part, move, at, _SQUARE, outline, twice=True)
            elif square in scene.position:
                canvas.target(*part, Pick(square), at, _SQUARE, twice=True)
        alt = f"A grid of coins with {self.name(scene.position)}"
        if not (scene.clickable or scene.waiting):
            return _figure(canvas, columns, rows, alt)
        if head:
            at = _EDGE + _SIDE, (rows + 0.5) * _SIDE + _EDGE + 1
            canvas.button("cancel", "cancel", Pick(None), at, tall=_SIDE - 2)
        return _figure(canvas, max(2, columns), rows + 1, alt)

    def describe(self, before: Heads, after: Heads) -> str:
        turned = turn_over(before, after)
        if len(turned) == 1:
            return f"turn the coin {turned[0]}"
        return f"turn the rug from {turned[-1]} to {turned[0]}"

    def clicks(self, before: Heads, after: Heads) -> Clicks:
        turned = turn_over(before, after)
        corner, head = turned[0], turned[-1]
        words = f"Click {head} twice." if corner == head else f"Click {head}, then {corner}."
        return Clicks((key("coin", *head), key("coin", *corner)), words)


def _size(heads: Heads) -> Pair:
    return max((a for a, _ in heads), default=1), max((b for _, b in heads), default=1)


def _rug(corner: Pair, head: Pair) -> list[Pair]:
    return list(product(range(corner[0], head[0] + 1), range(corner[1], head[1] + 1)))

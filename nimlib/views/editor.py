"""The heap editor's drawing. Its size is fixed, so that no edit moves a control."""

from dataclasses import replace
from typing import Any, NamedTuple

from nimlib.games.nim import Nim
from nimlib.games.theorems import plays_as
from nimlib.validation import Heaps, brief
from nimlib.views.analysis import verdict, working
from nimlib.views.boards.base import key
from nimlib.views.boards.heaps import FULL, Edit, heap_rule, heaps_in_words, stone_row
from nimlib.views.boards.registry import own_board
from nimlib.views.boards.shelves import PITCH, ROW, Shelves
from nimlib.views.canvas import ROOM, THUMB, XY, Canvas, button_height, circle, label
from nimlib.views.figure import Figure, marked, number, paragraph, stack
from nimlib.views.galleries import side_by_side
from nimlib.views.tables import MOST_ROWS

_X = 148  # where the stones start
_WIDTH = _X + FULL * PITCH + 56
_HELP = "Click a stone to cut there, or a dot to add stones."


class Nudge(NamedTuple):
    """One stone more or fewer in a heap, whatever its size is by then."""

    at: int
    by: int


def editor_figure(game: Any, heaps: Heaps, grouped: bool) -> Figure:
    """The stones with their analysis. A winning move points at the stones that it takes."""
    board = own_board(game)
    result = verdict(board, heaps, clickable=True)
    for part, move in result.actions.items():
        if isinstance(move, Edit):
            result = marked(result, part, "shows", key("size", move.at, *move.sizes))
    return stack(editable_heaps(game, heaps, grouped, working(board, heaps)), result)


def editable_heaps(game: Any, heaps: Heaps, grouped: bool, table: Figure | None = None) -> Figure:
    """A row for each heap, level with its row in the xor `table`. On a phone that goes below."""
    canvas, shown, tall = Canvas(clickable=True), heaps[:MOST_ROWS], button_height()
    most = list(map(_places, shown))
    shelves = Shelves(canvas, most, (_X + PITCH / 2, ROW * 1.5), top=THUMB + 12, title=THUMB + 4)
    canvas.button("add", "add a heap", Edit(len(heaps), (1,)), (52, tall / 2 + 3), tall=tall)
    if not shelves.trays:
        canvas.add(label((_X, ROW / 2), _rule(game), size=13, anchor="start"))
    for index, size in enumerate(shown):
        _row(shelves, index, size, grouped)
    hidden, y = len(heaps) - len(shown), ROW * (len(shown) + 1.5)
    note = f"{hidden:,} more not drawn: edit them in the text box" if hidden else _HELP
    if not shelves.trays:
        canvas.add(label((_X, y), note, "soft", 13, "start"))
    stones = shelves.figure(_WIDTH, y + ROW / 2, heaps_in_words(heaps), 1)
    if shelves.trays:
        whole = stack(paragraph(_rule(game)), stones, paragraph(note), table)
        return stack(whole, wrap='<div class="nim-editor nim-stacked">{}</div>')
    return stack(side_by_side(stones, table), wrap='<div class="nim-editor">{}</div>')


def _rule(game: Any) -> str:
    if plays_as(game, Nim):
        return "Nim: a move takes any number of stones from one heap."
    return heap_rule(game) or f"The game is {brief(game)}."


def _places(size: int) -> int:
    """How many stones and dots a heap has. Each dot slows a repaint."""
    return 16 if size < 16 else FULL


def _row(shelves: Shelves, index: int, size: int, grouped: bool) -> None:
    canvas, row, tall = shelves.canvas, shelves.rows[index], button_height()
    y, name = shelves.tray(index), f"heap {index + 1}"
    xs = (8, 90, 134, 178, ROOM - 25) if shelves.trays else (2, 64, 95, 126, _WIDTH - 14)

    def resize(new: int, verb: str, at: XY, loop: str) -> None:
        part = key("size", index, new), f"{name}: {verb} to {number(new)}"
        canvas.target(*part, Edit(index, (new,)), at, shelves.cell, loop)

    def nudge(word: str, by: int, x: float, face: str) -> None:
        part = key(word, index), f"{name}: one {word}"
        canvas.button(*part, Nudge(index, by), (x, y), face, twice=True, tall=tall)

    canvas.add(label((xs[0], y), name, "soft", 13 if index < 9 else 12, "start"))
    nudge("fewer", -1, xs[1], "−")
    digits = size if size < 1000 else f"…{size % 100:02}"  # the text box has all of them
    canvas.add(label((xs[2], y), digits, bold=True))
    nudge("more", 1, xs[3], "+")
    places = stone_row(shelves, index, size, grouped)
    for stone, at in places.items():
        resize(stone, "cut", at, shelves.loop(index, at, places[size - 1]))
    if places and not shelves.trays:  # the dots follow the gaps between the groups
        x = places[size - 1][0] + 3 * grouped - (len(places) - 1) * PITCH
        row = replace(row, first=(x, y))
    for dot in range(size, _places(size)):
        canvas.add(circle(row[dot], 3 * shelves.zoom, "", "soft" if shelves.trays else "line", 1))
        resize(dot + 1, "grow", row[dot], shelves.loop(index, row[size], row[dot]))
    part = key("remove", index), f"{name}: remove"
    canvas.button(*part, Edit(index, ()), (xs[4], y), "×", tall=tall)

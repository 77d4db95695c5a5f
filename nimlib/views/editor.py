"""The heap editor's drawing. Its size is fixed, so that no edit moves a control."""

from typing import Any, NamedTuple

from nimlib.games.nim import Nim
from nimlib.games.theorems import plays_as
from nimlib.validation import Heaps, brief
from nimlib.views.analysis import verdict, working
from nimlib.views.boards import own_board
from nimlib.views.boards.base import key
from nimlib.views.boards.heaps import (
    FULL,
    PITCH,
    ROW,
    Edit,
    heap_rule,
    heaps_in_words,
    outline,
    stone_row,
)
from nimlib.views.canvas import Canvas, circle, label
from nimlib.views.figure import Figure, beside, marked, number, stack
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
    """A row for each heap, level with its row in the xor `table`."""
    canvas, shown = Canvas(clickable=True), heaps[:MOST_ROWS]
    canvas.button("add", "add a heap", Edit(len(heaps), (1,)), (52, ROW / 2))
    canvas.add(label((_X, ROW / 2), _rule(game), size=13, anchor="start"))
    for index, size in enumerate(shown):
        _row(canvas, index, size, grouped)
    hidden, y = len(heaps) - len(shown), ROW * (len(shown) + 1.5)
    note = f"{hidden:,} more not drawn: edit them in the text box" if hidden else _HELP
    canvas.add(label((_X, y), note, "soft", 13, "start"))
    stones = canvas.figure(_WIDTH, y + ROW / 2, heaps_in_words(heaps))
    return stack(beside(stones, table), wrap='<div class="nim-editor">{}</div>')


def _rule(game: Any) -> str:
    if plays_as(game, Nim):
        return "Nim: a move takes any number of stones from one heap."
    return heap_rule(game) or f"The game is {brief(game)}."


def _row(canvas: Canvas, index: int, size: int, grouped: bool) -> None:
    y, name = ROW * (index + 1.5), f"heap {index + 1}"

    def resize(new: int, verb: str, at: float, loop: str) -> None:
        part = key("size", index, new), f"{name}: {verb} to {number(new)}"
        canvas.target(*part, Edit(index, (new,)), (at, y), (PITCH, ROW), loop)

    canvas.add(label((2, y), name, "soft", 13 if index < 9 else 12, "start"))
    canvas.button(key("fewer", index), f"{name}: one fewer", Nudge(index, -1), (64, y), "−", True)
    digits = size if size < 1000 else f"…{size % 100:02}"  # the text box has all of them
    canvas.add(label((95, y), digits, bold=True))
    canvas.button(key("more", index), f"{name}: one more", Nudge(index, 1), (126, y), "+", True)
    places = stone_row(canvas, _X, y, size, grouped)
    for stone, at in places.items():
        resize(stone, "cut", at, outline(at, places[size - 1], y))
    free = places[size - 1] + PITCH + 3 * grouped if places else _X + PITCH / 2
    for extra in range((16 if size < 16 else FULL) - size):  # each dot slows a repaint
        at = free + extra * PITCH
        canvas.add(circle((at, y), 3, "", "line", 1))
        resize(size + extra + 1, "grow", at, outline(free, at, y))
    canvas.button(key("remove", index), f"{name}: remove", Edit(index, ()), (_WIDTH - 14, y), "×")

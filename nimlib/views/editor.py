"""The drawing for `HeapEditor`. Its size is fixed, so the buttons stay put as heaps change."""

from dataclasses import replace
from typing import Any, NamedTuple

from nimlib.games.draws import outcome_of
from nimlib.games.nim import Nim
from nimlib.games.theorems import plays_as
from nimlib.validation import Heaps, brief
from nimlib.views.analysis import VERDICTS, analysis_panel, analysis_table
from nimlib.views.boards.base import key
from nimlib.views.boards.heap_layout import PITCH, ROW, HeapLayout
from nimlib.views.boards.heaps import MOST_STONES, Edit, heap_rule, heaps_in_words, stone_row
from nimlib.views.boards.registry import usual_board
from nimlib.views.canvas import (
    PHONE_WIDTH,
    TAP_SIZE,
    XY,
    Canvas,
    button_height,
    circle,
    label,
    narrow,
)
from nimlib.views.figure import Figure, number, paragraph, stack, with_attribute
from nimlib.views.galleries import side_by_side
from nimlib.views.stage import staged
from nimlib.views.tables import MOST_ROWS

_STONES_LEFT = 148
_WIDTH = _STONES_LEFT + MOST_STONES * PITCH + 56
_HELP = "Click a stone to cut there, or a dot to add stones."


class Nudge(NamedTuple):
    """A click on + or −, which adds `by` stones to the heap at the index `at`.

    It doesn't record the new size, so several quick clicks add up correctly.
    """

    at: int
    by: int


def editor_figure(game: Any, heaps: Heaps, grouped: bool) -> Figure:
    """Draw the heaps and their analysis. Pointing at a winning move highlights its stones."""
    board = usual_board(game)
    result = analysis_panel(board, heaps, clickable=True)
    for part, move in result.actions.items():
        if isinstance(move, Edit):
            result = with_attribute(result, part, "shows", key("size", move.at, *move.sizes))
    table = analysis_table(board, heaps)
    if narrow.get():  # the analysis may be off the screen, so its verdict goes above the heaps too
        stones = editable_heaps(game, heaps, grouped, verdict=VERDICTS[outcome_of(game, heaps)])
        return staged(stones, below=stack(result, table))
    return staged(editable_heaps(game, heaps, grouped, table), below=result)


def editable_heaps(
    game: Any, heaps: Heaps, grouped: bool, table: Figure | None = None, verdict: str = ""
) -> Figure:
    """Draw a row for each heap, level with its row in the xor `table` next to it.

    On a phone there's no room for a table, but a short `verdict` fits above the heaps.
    """
    canvas = Canvas(clickable=True)
    shown = heaps[:MOST_ROWS]
    tall = button_height()
    most = list(map(_slots, shown))
    layout = HeapLayout(
        canvas, most, (_STONES_LEFT + PITCH / 2, ROW * 1.5), top=TAP_SIZE + 12, title=TAP_SIZE + 4
    )
    canvas.button("add", "add a heap", Edit(len(heaps), (1,)), (52, tall / 2 + 3), tall=tall)
    if not layout.on_phone:
        canvas.add(label((_STONES_LEFT, ROW / 2), _rule(game), size=13, anchor="start"))
    elif verdict:
        canvas.add(label((PHONE_WIDTH - 4, tall / 2 + 3), verdict, "ink", 16, "end", bold=True))
    for index, size in enumerate(shown):
        _row(layout, index, size, grouped)
    hidden, y = len(heaps) - len(shown), ROW * (len(shown) + 1.5)
    note = f"{hidden:,} more not drawn: edit them in the text box" if hidden else _HELP
    if not layout.on_phone:
        canvas.add(label((_STONES_LEFT, y), note, "soft", 13, "start"))
    stones = layout.figure(_WIDTH, y + ROW / 2, heaps_in_words(heaps), 1)
    if layout.on_phone:
        return stack(paragraph(_rule(game)), stones, paragraph(note))
    return stack(side_by_side(stones, table), wrap='<div class="nim-heap-editor">{}</div>')


def _rule(game: Any) -> str:
    if plays_as(game, Nim):
        return "Nim: a move takes any number of stones from one heap."
    return heap_rule(game) or f"The game is {brief(game)}."


def _slots(size: int) -> int:
    """Return how many stones and dots to draw for a heap. More dots would slow the page down."""
    return 16 if size < 16 else MOST_STONES


def _row(layout: HeapLayout, index: int, size: int, grouped: bool) -> None:
    """Draw one heap: its name, its buttons, its stones, and the dots that add stones."""
    canvas = layout.canvas
    row = layout.rows[index]
    tall = button_height()
    y = layout.tray(index)
    name = f"heap {index + 1}"
    if layout.on_phone:
        name_x, minus_x, size_x, plus_x, remove_x = 8, 90, 134, 178, PHONE_WIDTH - 25
    else:
        name_x, minus_x, size_x, plus_x, remove_x = 2, 64, 95, 126, _WIDTH - 14

    def resize(new: int, verb: str, at: XY, loop: str) -> None:
        part = key("size", index, new), f"{name}: {verb} to {number(new)}"
        canvas.target(*part, Edit(index, (new,)), at, layout.cell, loop)

    def nudge(word: str, by: int, x: float, face: str) -> None:
        part = key(word, index), f"{name}: one {word}"
        canvas.button(*part, Nudge(index, by), (x, y), face, twice=True, tall=tall)

    canvas.add(label((name_x, y), name, "soft", 13 if index < 9 else 12, "start"))
    nudge("fewer", -1, minus_x, "−")
    digits = size if size < 1000 else f"…{size % 100:02}"  # the text box has all of them
    canvas.add(label((size_x, y), digits, bold=True))
    nudge("more", 1, plus_x, "+")
    places = stone_row(layout, index, size, grouped)
    for stone, at in places.items():
        resize(stone, "cut", at, layout.loop(index, at, places[size - 1]))
    if places and not layout.on_phone:  # the dots follow the gaps between the groups
        gap = 3 if grouped else 0
        x = places[size - 1][0] + gap - (len(places) - 1) * PITCH
        row = replace(row, first=(x, y))
    for dot in range(size, _slots(size)):
        canvas.add(circle(row[dot], 3 * layout.zoom, "", "soft" if layout.on_phone else "line", 1))
        resize(dot + 1, "grow", row[dot], layout.loop(index, row[size], row[dot]))
    part = key("remove", index), f"{name}: remove"
    canvas.button(*part, Edit(index, ()), (remove_x, y), "×", tall=tall)

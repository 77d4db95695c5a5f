"""Heaps as rows of stones, for Nim and subtraction games."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import Any, NamedTuple

from nimlib.games.heaps import CuttingGame, apply_cut, find_cut
from nimlib.games.nim import Nim
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.subtraction import Subtraction
from nimlib.games.theorems import plays_as
from nimlib.validation import Heaps
from nimlib.views.boards.base import MOST_MOVES, PASS, Board, Go, Scene, check_board_size, key
from nimlib.views.boards.heap_layout import PITCH, ROW, HeapLayout, following_stones
from nimlib.views.canvas import XY, Canvas, box, circle, label, text_width
from nimlib.views.figure import Figure, count, listing, number
from nimlib.views.tables import MOST_ROWS, XorTable, power_name, powers_of_two

MOST_STONES = 21
"""The largest heap that is drawn stone by stone."""
_STONES_SHOWN = 8  # a larger heap shows this many stones, and a bar for the rest


class Edit(NamedTuple):
    """The action of a click that replaces the heap at the index `at` with the heaps `sizes`.

    Unlike `Go`, it doesn't hold a whole position, which could have thousands of heaps.
    """

    at: int
    sizes: Heaps

    def apply(self, heaps: Heaps) -> Heaps:
        return heaps[: self.at] + self.sizes + heaps[self.at + 1 :]


def stone_row(layout: HeapLayout, index: int, size: int, grouped: bool) -> dict[int, XY]:
    """Draw a heap, and return the centre of each stone that was drawn, counting stones from 0.

    With `grouped`, the stones are grouped in powers of two.
    """
    canvas = layout.canvas
    row = layout.rows[index]
    pitch = layout.cell[0]
    x, y = row.first[0] - pitch / 2, row.first[1]
    if size > MOST_STONES and grouped:
        _power_bars(canvas, x, y, size, min(MOST_STONES, row.per_line) * pitch)
        return {}
    places: dict[int, XY] = {}
    skipped = min(MOST_STONES - _STONES_SHOWN, row.per_line) if size > MOST_STONES else 0
    if skipped:
        bar, tall = skipped * pitch - 6, 18 * layout.zoom
        canvas.add(box((x + bar / 2, y), (bar, tall), "sky", "blue", round_=tall / 2))
        canvas.add(label((x + bar / 2, y), f"{number(size - _STONES_SHOWN)} more", size=13))
    gap, wider, tall = (0, -3, 38) if layout.on_phone else (7, 2, 26)
    for n, run in enumerate(_runs(size, grouped)):
        for stone in run:
            x, y = row[skipped + len(places)]
            places[stone] = x + n * gap, y
        if grouped:
            for at, wide in row.spans(places[run[0]], places[run[-1]]):
                canvas.add(box(at, (wide + wider, tall), "sky", "blue", 1, tall / 2))
        canvas.add(*(layout.stone(places[stone]) for stone in run))
    return places


def _runs(size: int, grouped: bool) -> Iterator[range]:
    """Yield the groups of stones to draw: one for each power of two, or else a single group."""
    start = size - _STONES_SHOWN if size > MOST_STONES else 0
    lengths = powers_of_two(size) if grouped else [size - start]
    for length in lengths:
        yield range(start, start + length)
        start += length


def _power_bars(canvas: Canvas, x: float, y: float, size: int, room: float) -> None:
    """Draw a heap that is too large for stones as a bar for each of its powers of two."""
    end = x + room
    for power in powers_of_two(size):
        name = power_name(power)
        width = text_width(name, 13) + 16
        if x + width > end - 20:
            canvas.add(label((x + 8, y), "…"))
            return
        canvas.add(box((x + width / 2, y), (width, 22), "sky", "blue", 1, 11))
        canvas.add(label((x + width / 2, y), name, size=13))
        x += width + 7


def heaps_in_words(heaps: Heaps) -> str:
    """Describe heaps, as in "Heaps of 3, 5 and 8"."""
    if not heaps:
        return "No heaps"
    # `listing` only counts the heaps that it leaves out, so we needn't write out their sizes.
    sizes = [number(size) if index < MOST_ROWS else "" for index, size in enumerate(heaps)]
    return f"{'Heaps' if len(heaps) > 1 else 'A heap'} of {listing(sizes, MOST_ROWS)}"


def how_to_take(heaps: Heaps | None = None) -> str:
    return f"Click a stone to take it and all the stones {following_stones(heaps)}."


class HeapBoard(Board):
    """A row of stones for each heap. Clicking a stone takes it and those after it."""

    game: CuttingGame
    grouped = False

    @property
    def help(self) -> str:  # type: ignore[override]
        return how_to_take()

    def help_from(self, start: Heaps) -> str:
        is_overridden = type(self).help is not HeapBoard.help
        return self.help if is_overridden else how_to_take(start)

    @staticmethod
    def fits(game: Any) -> bool:
        """Does every move just change one heap's size? It does unless `options` was overridden."""
        return getattr(game.options, "__func__", None) is CuttingGame.options

    @property
    def rule(self) -> str:  # type: ignore[override]
        return heap_rule(self.game)

    def check(self, position: Heaps) -> None:
        if not self.fits(self.game):
            raise ValueError(f"This board draws Nim and subtraction games, not {self.game}.")

    def draw(self, scene: Scene) -> Figure:
        heaps = scene.position
        canvas = Canvas(scene.clickable)
        if scene.clickable:  # each clickable stone holds a whole position
            check_board_size(len(heaps), "heaps")
        shown = heaps[:MOST_ROWS]
        largest = max(scene.history[0][:MOST_ROWS], default=0)
        x = 70 + text_width(number(largest), bold=True)
        if len(shown) > 9:  # "heap 10" needs more room
            x += 8
        sizes = zip(*(earlier[:MOST_ROWS] for earlier in scene.history))
        most = [min(MOST_STONES, max(heap)) for heap in sizes]
        layout = HeapLayout(canvas, most, (x + PITCH / 2, ROW / 2 + 2))
        for index, size in enumerate(shown):
            layout.name(index, f"heap {index + 1}", size, x - 10)
            if scene.in_play and not self.grouped:
                layout.groove(index, most[index])
            places = stone_row(layout, index, size, self.grouped)
            if scene.history[0][index] <= MOST_STONES and not self.grouped:
                for gone in range(size, scene.history[0][index]):
                    spot = layout.rows[index][gone]
                    if gone < scene.previous[index]:
                        canvas.add(layout.just_taken(spot))
                    else:
                        canvas.add(circle(spot, 2, "line"))
            cuts = self._cuts(size)
            for left, at in places.items():
                if scene.clickable and left in cuts:
                    move = Go(apply_cut(heaps, (index, left)))
                    name = self.describe(heaps, move.position)
                    loop = layout.loop(index, at, places[size - 1])
                    canvas.target(key("cut", index, left), name, move, at, layout.cell, loop)
        if hidden := len(heaps) - len(shown):
            more = f"and {hidden:,} more"
            canvas.add(label((2, layout.floor + ROW / 2), more, "soft", 13, "start"))
        rows = max(1, min(len(heaps), MOST_ROWS + 1))
        width = x + max(2, min(largest, MOST_STONES)) * PITCH + (30 if self.grouped else 6)
        alt = heaps_in_words(heaps)
        if self.grouped:
            alt += ", grouped in powers of two"
        return layout.figure(width, rows * ROW + 4, alt, 1.3, foot=ROW if hidden else 0)

    def hides_moves(self, position: Heaps) -> bool:
        if len(position) > MOST_ROWS:
            return True
        return any(
            not self._first_drawn(size) <= left < size
            for size in position
            for left in self.game.cuts(size)
        )

    def _first_drawn(self, size: int) -> int:
        """Return the number of the heap's first stone that is drawn, and so can be clicked."""
        if size <= MOST_STONES:
            return 0
        return size if self.grouped else size - _STONES_SHOWN

    def _cuts(self, size: int) -> Container[int]:
        cuts = self.game.cuts(size)  # a learner's may be a generator, which `in` would use up
        return cuts if isinstance(cuts, range) else set(islice(cuts, MOST_MOVES))

    def describe(self, before: Heaps, after: Heaps) -> str:
        return PASS if before == after else self.describe_cut(before, *find_cut(before, after))

    def describe_cut(self, heaps: Heaps, index: int, left: int) -> str:
        """Describe the move that leaves `left` stones in the heap at `index`."""
        stones = count(abs(heaps[index] - left), "stone")
        if left > heaps[index]:
            return f"add {stones} to heap {index + 1}, making {number(left)}"
        return f"take {stones} from heap {index + 1}, leaving {number(left)}"

    def recount(self, player: str, before: Heaps, after: Heaps) -> str:
        taken = sum(before) - sum(after)
        if taken <= 0 or type(self).describe is not HeapBoard.describe:
            return super().recount(player, before, after)
        index, left = find_cut(before, after)
        heap = index + 1
        if left and len(before) == 1:
            return f"{player} took {count(taken, 'stone')}, leaving {number(left)}"
        if left:
            return f"{player} took {count(taken, 'stone')} from heap {heap}, leaving {number(left)}"
        if any(after):
            return f"{player} emptied heap {heap}"
        if taken == 1:
            return f"{player} took the last stone"
        return f"{player} took the last {number(taken)} stones"

    def table(self, position: Heaps) -> XorTable | None:
        return heap_table(self.game, position)


def heap_rule(game: Any) -> str:
    """State the rule of a subtraction game, since the stones don't show it. Others get ""."""
    if not plays_as(game, Subtraction):
        return ""
    takes = listing(map(number, game.moves), last="or")
    noun = "stone" if game.moves == (1,) else "stones"
    return f"A move takes {takes} {noun}."


def heap_table(game: Any, heaps: Heaps) -> XorTable | None:
    """Return the xor table of the heaps' values, or None if those don't decide the game."""
    if plays_as(game, Nim):
        return XorTable(heaps)
    if not sprague_grundy_applies(game):
        return None
    names = [f"g({number(size)})" for size in heaps[:MOST_ROWS]]
    return XorTable(tuple(game.part_values(heaps)), names, "value")


class PowersBoard(HeapBoard):
    """Heaps with their stones grouped in powers of two."""

    grouped = True

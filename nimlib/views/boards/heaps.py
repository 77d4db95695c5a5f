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
from nimlib.views.boards.base import MOST_MOVES, PASS, Board, Go, Scene, key, require_room
from nimlib.views.boards.shelves import PITCH, ROW, Shelves, onward
from nimlib.views.canvas import XY, Canvas, box, circle, label, text_width
from nimlib.views.figure import Figure, count, listing, number
from nimlib.views.tables import MOST_ROWS, XorTable, power_name, powers_of_two

FULL = 21
"""The largest heap that is drawn stone by stone."""
_TAIL = 8  # the stones drawn of a larger heap; a bar stands for the others


class Edit(NamedTuple):
    """Put `sizes` in place of one heap. Whole positions would be too big for a long paste."""

    at: int
    sizes: Heaps

    def apply(self, heaps: Heaps) -> Heaps:
        return heaps[: self.at] + self.sizes + heaps[self.at + 1 :]


def stone_row(shelves: Shelves, index: int, size: int, grouped: bool) -> dict[int, XY]:
    """Draw a heap. Returns where stone number n, counted from 0, was drawn."""
    canvas, row, pitch = shelves.canvas, shelves.rows[index], shelves.cell[0]
    x, y = row.first[0] - pitch / 2, row.first[1]
    if size > FULL and grouped:
        _power_bars(canvas, x, y, size, min(FULL, row.abreast) * pitch)
        return {}
    places: dict[int, XY] = {}
    skipped = min(FULL - _TAIL, row.abreast) if size > FULL else 0
    if skipped:
        bar, tall = skipped * pitch - 6, 18 * shelves.zoom
        canvas.add(box((x + bar / 2, y), (bar, tall), "sky", "blue", round_=tall / 2))
        canvas.add(label((x + bar / 2, y), f"{number(size - _TAIL)} more", size=13))
    gap, wider, tall = (0, -3, 38) if shelves.trays else (7, 2, 26)
    for n, run in enumerate(_runs(size, grouped)):
        for stone in run:
            x, y = row[skipped + len(places)]
            places[stone] = x + n * gap, y
        for at, wide in row.spans(places[run[0]], places[run[-1]]) if grouped else []:
            canvas.add(box(at, (wide + wider, tall), "sky", "blue", 1, tall / 2))
        canvas.add(*(shelves.stone(places[stone]) for stone in run))
    return places


def _runs(size: int, grouped: bool) -> Iterator[range]:
    start = size - _TAIL if size > FULL else 0
    for length in powers_of_two(size) if grouped else [size - start]:
        yield range(start, start + length)
        start += length


def _power_bars(canvas: Canvas, x: float, y: float, size: int, room: float) -> None:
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
    if not heaps:
        return "No heaps"
    sizes = listing([*map(number, heaps[:MOST_ROWS]), *[""] * (len(heaps) - MOST_ROWS)], MOST_ROWS)
    return f"{'Heaps' if len(heaps) > 1 else 'A heap'} of {sizes}"


class HeapBoard(Board):
    game: CuttingGame
    grouped = False

    @property
    def help(self) -> str:  # type: ignore[override]
        return f"Click a stone to take it and all the stones {onward()}."

    @staticmethod
    def fits(game: Any) -> bool:
        """Are the game's moves its `cuts`, whatever those are?"""
        return getattr(game.options, "__func__", None) is CuttingGame.options

    @property
    def rule(self) -> str:  # type: ignore[override]
        return heap_rule(self.game)

    def check(self, position: Heaps) -> None:
        if not self.fits(self.game):
            raise ValueError(f"This board draws Nim and subtraction games, not {self.game}.")

    def draw(self, scene: Scene) -> Figure:
        heaps, canvas = scene.position, Canvas(scene.clickable)
        if scene.clickable:  # each clickable stone holds a whole position
            require_room(len(heaps), "heaps")
        shown = heaps[:MOST_ROWS]
        largest = max(scene.history[0][:MOST_ROWS], default=0)
        x = 70 + text_width(number(largest), bold=True) + 8 * (len(shown) > 9)
        sizes = zip(*(earlier[:MOST_ROWS] for earlier in scene.history))
        most = [min(FULL, max(heap)) for heap in sizes]
        shelves = Shelves(canvas, most, (x + PITCH / 2, ROW / 2 + 2))
        for index, size in enumerate(shown):
            shelves.name(index, f"heap {index + 1}", size, x - 10)
            places = stone_row(shelves, index, size, self.grouped)
            if scene.history[0][index] <= FULL and not self.grouped:
                for gone in range(size, scene.history[0][index]):
                    spot, just = shelves.rows[index][gone], gone < scene.previous[index]
                    canvas.add(shelves.just_taken(spot) if just else circle(spot, 2, "line"))
            cuts = self._cuts(size)
            for left, at in places.items():
                if scene.clickable and left in cuts:
                    move = Go(apply_cut(heaps, (index, left)))
                    name = self.describe(heaps, move.position)
                    loop = shelves.loop(index, at, places[size - 1])
                    canvas.target(key("cut", index, left), name, move, at, shelves.cell, loop)
        if hidden := len(heaps) - len(shown):
            more = f"and {hidden:,} more"
            canvas.add(label((2, shelves.floor + ROW / 2), more, "soft", 13, "start"))
        rows = max(1, min(len(heaps), MOST_ROWS + 1))
        width = x + max(2, min(largest, FULL)) * PITCH + (30 if self.grouped else 6)
        alt = heaps_in_words(heaps) + ", grouped in powers of two" * self.grouped
        return shelves.figure(width, rows * ROW + 4, alt, 1.3, foot=ROW * bool(hidden))

    def hides_moves(self, position: Heaps) -> bool:
        return len(position) > MOST_ROWS or any(
            not (0 if size <= FULL else size if self.grouped else size - _TAIL) <= left < size
            for size in position
            for left in self.game.cuts(size)
        )

    def _cuts(self, size: int) -> Container[int]:
        cuts = self.game.cuts(size)  # a learner's may be a generator, which `in` would use up
        return cuts if isinstance(cuts, range) else set(islice(cuts, MOST_MOVES))

    def describe(self, before: Heaps, after: Heaps) -> str:
        return PASS if before == after else self.describe_cut(before, *find_cut(before, after))

    def describe_cut(self, heaps: Heaps, index: int, left: int) -> str:
        stones = count(abs(heaps[index] - left), "stone")
        if left > heaps[index]:
            return f"add {stones} to heap {index + 1}, making {number(left)}"
        return f"take {stones} from heap {index + 1}, leaving {number(left)}"

    def table(self, position: Heaps) -> XorTable | None:
        return heap_table(self.game, position)


def heap_rule(game: Any) -> str:
    """What the stones do not show: the moves of a subtraction game."""
    if not plays_as(game, Subtraction):
        return ""
    takes = listing(map(number, game.moves), last="or")
    return f"A move takes {takes} stone{'s' * (game.moves != (1,))}."


def heap_table(game: Any, heaps: Heaps) -> XorTable | None:
    if plays_as(game, Nim):
        return XorTable(heaps)
    if not sprague_grundy_applies(game):
        return None
    names = [f"g({number(size)})" for size in heaps[:MOST_ROWS]]
    return XorTable(tuple(game.part_values(heaps)), names, "value")


class PowersBoard(HeapBoard):
    grouped = True

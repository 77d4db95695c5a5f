"""Heaps as rows of stones, for Nim and subtraction games."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import Any, NamedTuple

from nimlib.games.heaps import CuttingGame, apply_cut, find_cut
from nimlib.games.nim import Nim
from nimlib.games.subtraction import Subtraction
from nimlib.games.sums import by_values
from nimlib.games.theorems import plays_as
from nimlib.validation import Heaps
from nimlib.views.boards.base import MOST_MOVES, Board, Go, Scene, key, require_room
from nimlib.views.canvas import Canvas, box, circle, label, text_width
from nimlib.views.figure import Figure, count, listing, number
from nimlib.views.tables import MOST_ROWS, XorTable, power_name, powers_of_two

FULL = 21
"""The largest heap that is drawn stone by stone."""
PITCH = 21
ROW = 30
_TAIL = 8  # the stones drawn of a larger heap; a bar stands for the others


class Edit(NamedTuple):
    """Put `sizes` in place of one heap. Whole positions would be too big for a long paste."""

    at: int
    sizes: Heaps

    def apply(self, heaps: Heaps) -> Heaps:
        return heaps[: self.at] + self.sizes + heaps[self.at + 1 :]


def stone_row(canvas: Canvas, x: float, y: float, size: int, grouped: bool) -> dict[int, float]:
    """Draw a heap from x rightward. Returns where stone number n, counted from 0, was drawn."""
    if size > FULL and grouped:
        _power_bars(canvas, x, y, size)
        return {}
    places = {}
    if size > FULL:
        bar = (FULL - _TAIL) * PITCH - 6
        canvas.add(box((x + bar / 2, y), (bar, 18), "sky", "blue", round_=9))
        canvas.add(label((x + bar / 2, y), f"{number(size - _TAIL)} more", size=13))
        x += bar + 6
    for run in _runs(size, grouped):
        if grouped:
            span = (len(run) * PITCH + 2, 26)
            canvas.add(box((x + len(run) * PITCH / 2, y), span, "sky", "blue", 1, 13))
        for stone in run:
            places[stone] = x + PITCH / 2
            canvas.add(circle((places[stone], y), 8.5, "blue"))
            x += PITCH
        x += 7
    return places


def _runs(size: int, grouped: bool) -> Iterator[range]:
    start = size - _TAIL if size > FULL else 0
    for length in powers_of_two(size) if grouped else [size - start]:
        yield range(start, start + length)
        start += length


def _power_bars(canvas: Canvas, x: float, y: float, size: int) -> None:
    end = x + FULL * PITCH
    for power in powers_of_two(size):
        name = power_name(power)
        width = text_width(name, 13) + 16
        if x + width > end - 20:
            canvas.add(label((x + 8, y), "…"))
            return
        canvas.add(box((x + width / 2, y), (width, 22), "sky", "blue", 1, 11))
        canvas.add(label((x + width / 2, y), name, size=13))
        x += width + 7


def outline(left: float, right: float, y: float) -> str:
    """A loop round the stones from `left` to `right`."""
    return box(((left + right) / 2, y), (right - left + PITCH + 2, 25), "", "orange", 2.5, 12)


def heaps_in_words(heaps: Heaps) -> str:
    if not heaps:
        return "No heaps"
    sizes = listing([*map(number, heaps[:MOST_ROWS]), *[""] * (len(heaps) - MOST_ROWS)], MOST_ROWS)
    return f"{'Heaps' if len(heaps) > 1 else 'A heap'} of {sizes}"


class HeapBoard(Board):
    game: CuttingGame
    help = "Click a stone to take it and all the stones to its right."
    grouped = False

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
        for index, size in enumerate(shown):
            y = ROW * (index + 0.5) + 2
            canvas.add(label((2, y), f"heap {index + 1}", "soft", 13, "start"))
            canvas.add(label((x - 10, y), number(size), anchor="end", bold=True))
            places = stone_row(canvas, x, y, size, self.grouped)
            if scene.history[0][index] <= FULL and not self.grouped:
                for gone in range(size, scene.history[0][index]):
                    spot = (x + (gone + 0.5) * PITCH, y)
                    if gone < scene.previous[index]:  # just taken
                        canvas.add(circle(spot, 8, "", "orange", dashed=True))
                    else:
                        canvas.add(circle(spot, 2, "line"))
            cuts = self._cuts(size)
            for left, at in places.items():
                if scene.clickable and left in cuts:
                    move = Go(apply_cut(heaps, (index, left)))
                    name = self.describe(heaps, move.position)
                    loop = outline(at, places[size - 1], y)
                    canvas.target(key("cut", index, left), name, move, (at, y), (PITCH, ROW), loop)
        if len(heaps) > MOST_ROWS:
            more = f"and {len(heaps) - MOST_ROWS:,} more"
            canvas.add(label((2, ROW * (MOST_ROWS + 0.5)), more, "soft", 13, "start"))
        rows = max(1, min(len(heaps), MOST_ROWS + 1))
        width = x + max(2, min(largest, FULL)) * PITCH + (30 if self.grouped else 6)
        alt = heaps_in_words(heaps) + ", grouped in powers of two" * self.grouped
        return canvas.figure(width, rows * ROW + 4, alt, scale=1.3)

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
        return self.describe_cut(before, *find_cut(before, after))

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
    if not by_values(game):
        return None
    names = [f"g({number(size)})" for size in heaps[:MOST_ROWS]]
    return XorTable(tuple(game.part_values(heaps)), names, "value")


class PowersBoard(HeapBoard):
    grouped = True

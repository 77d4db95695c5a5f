"""Stones on a staircase."""

from nimlib.games.heaps import find_cut
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.staircase import slide
from nimlib.validation import Heaps
from nimlib.views.boards.base import Board, Go, Scene, key, require_room
from nimlib.views.canvas import ROOM, Canvas, box, circle, label, narrow
from nimlib.views.figure import Figure, count, listing
from nimlib.views.tables import XorTable

_TREAD, _RISE, _STONE, _ABREAST = 96, 22, 21, 4
_LEAST = 33  # pixels for a stone on a phone


class StairBoard(Board):
    help = "Click a stone to move it down a step, with those on its right and in the rows above."

    def check(self, position: Heaps) -> None:
        require_room(max(5 * sum(position), 30 * len(position)), "places")

    def draw(self, scene: Scene) -> Figure:
        steps, canvas = scene.position, Canvas(scene.clickable)
        abreast, tread, rise = _ABREAST, _TREAD, _RISE
        if narrow.get():
            abreast = min(_ABREAST, max(1, ROOM // (_LEAST * max(1, len(steps)))))
            tread, rise = abreast * _STONE, _RISE // 2
        # A step can come to hold all the stones above it. Leave room, so the picture keeps still.
        tops = (
            n * rise - (-sum(scene.history[0][n:]) // abreast) * _STONE for n in range(len(steps))
        )
        floor = max(tops, default=0) + 8
        for step, stones in enumerate(steps):
            x, top = (step + 0.5) * tread + 2, floor - step * rise
            tall = floor + 26 - top
            canvas.add(box((x, top + tall / 2), (tread, tall), "tile", "line", 1, 0))
            name = str(step) if abreast == 1 else f"step {step}" if step else "ground"
            canvas.add(label((x, floor + 13), name, "soft", 9 if narrow.get() else 13))
            left = x - (abreast - 1) / 2 * _STONE
            places = [
                (left + n % abreast * _STONE, top - (n // abreast + 0.5) * _STONE)
                for n in range(stones)
            ]
            canvas.add(*(circle(at, 9, "blue" if step else "line") for at in places))
            canvas.add(*(circle(at, 3, "paper") for at in places[scene.previous[step] :]))
            for n, at in enumerate(places if step else []):
                after = slide(steps, step, stones - n)
                rings = "".join(circle(p, 10, "", "orange", 2.5) for p in places[n:])
                name = self.describe(steps, after)
                canvas.target(key("stone", step, n), name, Go(after), at, (_STONE, _STONE), rings)
        stones = "stone" if steps == (1,) else "stones"
        alt = f"A staircase with {listing(steps, 14) or 'no'} {stones}, from the ground up"
        return canvas.figure(len(steps) * tread + 4, floor + 28, alt, 1.15, part=_STONE)

    def describe(self, before: Heaps, after: Heaps) -> str:
        below, stones = find_cut(before, after)
        return f"move {count(stones - before[below], 'stone')} down from step {below + 1}"

    def table(self, position: Heaps) -> XorTable | None:
        names = [f"step {step}" for step in range(1, len(position), 2)]
        return (
            XorTable(position[1::2], names, "stones") if sprague_grundy_applies(self.game) else None
        )

"""Take-and-break games as rows of pins: take a run out of a row, and what is left falls apart."""

from collections import Counter

from nimlib.games.octal import BreakingGame, replace_heap
from nimlib.validation import Heaps
from nimlib.views.boards.base import Board, Clicks, Go, Pick, Scene, key, require_room
from nimlib.views.boards.heaps import heap_table, heaps_in_words
from nimlib.views.canvas import Canvas, box, circle, label, path
from nimlib.views.figure import Figure, listing, number
from nimlib.views.tables import XorTable

_PITCH, _ROW, _LEFT = 30, 42, 54


class PinBoard(Board):
    game: BreakingGame

    @property
    def help(self) -> str:  # type: ignore[override]
        takes_one = any(sum(pieces) == n - 1 for n in (2, 3) for pieces in self.game.leaves(n))
        alone = () in self.game.leaves(1) and not takes_one
        return " ".join(
            ["Click the first pin to take, then the last."] * self.game.takes_stones
            + ["For one pin, click it twice."] * takes_one
            + ["For a pin that stands alone, click it twice."] * alone
            + ["Click a dashed gap to split a row."] * self.game.splits_freely
        )

    def check(self, position: Heaps) -> None:
        require_room(max(sum(position), 10 * max(position, default=0)), "places")

    def draw(self, scene: Scene) -> Figure:
        heaps, canvas = scene.position, Canvas(scene.clickable)
        width = _LEFT + max(12, *scene.history[0], 0) * _PITCH
        x, y = 0.0, _ROW / 2
        fresh = Counter(heaps) - Counter(scene.previous)  # rows are sorted, so they move about
        for index, size in enumerate(heaps):
            if x and x + _LEFT + size * _PITCH > width:
                x, y = 0, y + _ROW
            self._row(canvas, scene, index, x + _LEFT - 8, y, fresh[size] > 0)
            fresh[size] -= 1
            x += _LEFT + size * _PITCH
        if not heaps:
            canvas.add(label((4, y), "No pins are left.", "soft", anchor="start"))
        if scene.picked:
            canvas.button("cancel", "cancel", Pick(None), (width + 36, _ROW / 2))
        live = scene.clickable or scene.waiting
        return canvas.figure(width + 72 * live, y + _ROW / 2, heaps_in_words(heaps), 1.2)

    def _row(self, canvas: Canvas, scene: Scene, index: int, x: float, y: float, new: bool) -> None:
        size = scene.position[index]
        legal = set(self.game.leaves(size))

        def taking(start: int, stop: int) -> Go | None:
            pieces = tuple(sorted(filter(None, (start, size - stop))))
            return Go(replace_heap(scene.position, size, pieces)) if pieces in legal else None

        middle = (x + (size - 1) * _PITCH / 2, y)
        canvas.add(box(middle, (size * _PITCH + 2, _ROW - 6), "sand" if new else "tile", round_=10))
        canvas.add(label((x - 20, y), size, anchor="end", bold=True))
        for pin in range(size):
            at = (x + pin * _PITCH, y)
            part = key("pin", index, pin), f"row {index + 1}, pin {pin + 1}"
            chosen = scene.picked == (index, pin)
            colour = "orange" if chosen else "blue"
            canvas.add(circle((at[0], y + 6), 8, colour), circle((at[0], y - 9), 4.5, colour))
            canvas.add(box((at[0], y - 3), (5, 10), colour))
            runs = {end: taking(min(pin, end), max(pin, end) + 1) for end in range(size)}
            ends = {end: move for end, move in runs.items() if move}
            if scene.picked and scene.picked[0] == index and scene.picked[1] in ends:
                first = x + scene.picked[1] * _PITCH
                span = box(
                    ((first + at[0]) / 2, y), (abs(first - at[0]) + 26, 36), "", "orange", 2.5
                )
                canvas.add(
                    box(at, (26, 36), "", "orange" if chosen else "soft", 2.5 if chosen else 1)
                )
                canvas.target(*part, ends[scene.picked[1]], at, (26, _ROW), span, twice=True)
            elif ends:
                canvas.target(*part, Pick((index, pin)), at, (22, _ROW), twice=True)
            if pin and scene.clickable and (split := taking(pin, pin)):
                gap = at[0] - _PITCH / 2
                canvas.add(path([(gap, y - 15), (gap, y + 15)], "soft", dashed=True))
                wide = 10 if self.game.takes_stones else _PITCH - 6
                name = f"split row {index + 1} after pin {pin}"
                canvas.target(key("gap", index, pin), name, split, (gap, y), (wide, _ROW))

    def clicks(self, before: Heaps, after: Heaps) -> Clicks:
        size, pieces, taken = _change(before, after)
        row, first = before.index(size), sum(pieces[:1])
        if not taken:
            return Clicks((key("gap", row, first),), f"Click its gap after pin {first}.")
        then = "twice" if taken == 1 else f"and then pin {first + taken}"
        keys = key("pin", row, first), key("pin", row, first + taken - 1)
        return Clicks(keys, f"Counting from the left of that row, click pin {first + 1} {then}.")

    def describe(self, before: Heaps, after: Heaps) -> str:
        size, pieces, taken = _change(before, after)
        left = listing(map(number, pieces)) or "nothing"
        if not taken:
            return f"split the {number(size)} into {left}"
        return f"take {number(taken)} from the {number(size)}, leaving {left}"

    def table(self, position: Heaps) -> XorTable | None:
        return heap_table(self.game, position)


def _change(before: Heaps, after: Heaps) -> tuple[int, list[int], int]:
    """The heap that was moved in, the pieces left of it, and the number taken."""
    old, new = Counter(filter(None, before)), Counter(after)
    size, pieces = max(old - new), sorted((new - old).elements())
    return size, pieces, size - sum(pieces)

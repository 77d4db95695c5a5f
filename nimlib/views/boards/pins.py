"""Take-and-break games as rows of pins: take a run out of a row, and what is left falls apart."""

from collections import Counter

from nimlib.games.octal import BreakingGame, replace_heap
from nimlib.validation import Heaps
from nimlib.views.boards.base import Board, Clicks, Go, Pick, Scene, check_board_size, key
from nimlib.views.boards.heaps import heap_table, heaps_in_words
from nimlib.views.canvas import PHONE_WIDTH, TAP_SIZE, Canvas, Row, box, circle, label, narrow, path
from nimlib.views.figure import Figure, listing, number
from nimlib.views.tables import XorTable

_PITCH, _ROW, _LEFT = 30, 42, 54
_WIDTH_ON_PHONE = (
    PHONE_WIDTH * _PITCH // TAP_SIZE
)  # the width of the picture, before it is enlarged


class PinBoard(Board):
    """A row of pins for each heap. A move is two clicks on pins, or one click on a gap."""

    game: BreakingGame

    @property
    def help(self) -> str:  # type: ignore[override]
        takes_one = any(sum(pieces) == n - 1 for n in (2, 3) for pieces in self.game.leaves(n))
        alone = () in self.game.leaves(1) and not takes_one
        sentences = []
        if narrow.get():
            sentences.append("Each box holds one row of pins.")
        if self.game.takes_stones:
            sentences.append("Click the first pin to take, then the last.")
        if takes_one:
            sentences.append("To take just one pin, click it twice.")
        if alone:
            sentences.append("To take a pin that stands alone, click it twice.")
        if self.game.splits_freely:
            sentences.append("Click a dashed gap to split a row.")
        return " ".join(sentences)

    def check(self, position: Heaps) -> None:
        check_board_size(max(sum(position), 10 * max(position, default=0)), "places")

    def draw(self, scene: Scene) -> Figure:
        heaps = scene.position
        canvas = Canvas(scene.clickable)
        width = _LEFT + max(12, *scene.history[0], 0) * _PITCH
        pitch, per_line, line = _PITCH, width, _ROW
        phone = narrow.get()
        if phone:
            width, line = _WIDTH_ON_PHONE, _ROW - 6
            if self.game.takes_stones and self.game.splits_freely:
                pitch = 2 * _PITCH  # the gaps must be wide enough to tap, as well as the pins
            per_line = 1 + (width - _LEFT - 8) // pitch
        x, y = 0.0, _ROW / 2
        new_rows = Counter(heaps) - Counter(scene.previous)  # rows are sorted, so they move about
        for index, size in enumerate(heaps):
            if x and x + _LEFT + size * pitch > width:
                x, y = 0, y + _ROW
            row = Row((x + _LEFT - 8, y), (pitch, line), per_line)
            self._row(canvas, scene, index, row, new_rows[size] > 0)
            new_rows[size] -= 1
            x, y = x + _LEFT + size * pitch, row[max(0, size - 1)][1]
        if not heaps:
            canvas.add(label((4, y), "No pins are left.", "soft", anchor="start"))
        if scene.picked and phone:
            canvas.button("cancel", "cancel", Pick(None), (width - 36, y + _ROW), tall=_PITCH)
        elif scene.picked:
            canvas.button("cancel", "cancel", Pick(None), (width + 36, _ROW / 2))
        height = y + _ROW / 2
        if scene.clickable or scene.waiting:  # leave room for the cancel button
            if not phone:
                width += 72
            elif self.game.takes_stones:
                height += _ROW - 4
        return canvas.figure(width, height, heaps_in_words(heaps), 1.2, part=_PITCH)

    def _row(self, canvas: Canvas, scene: Scene, index: int, row: Row, new: bool) -> None:
        """Draw the row of pins at `index`. It's highlighted if it's `new` since the last move."""
        size = scene.position[index]
        pitch, line = row.pitch
        phone = narrow.get()
        legal = set(self.game.leaves(size))

        def taking(start: int, stop: int) -> Go | None:
            pieces = tuple(sorted(filter(None, (start, size - stop))))
            return Go(replace_heap(scene.position, size, pieces)) if pieces in legal else None

        def area(wide: float) -> tuple[float, float]:
            return _PITCH if phone else wide, line

        x, y = row.first
        across = min(size, row.per_line) - 1
        extra_lines = max(1, row.lines(size)) - 1
        middle = x + across * pitch / 2, y + extra_lines * line / 2
        tray = across * pitch + _PITCH + 2, extra_lines * line + _ROW - 6
        canvas.add(box(middle, tray, "sand" if new else "tile", round_=10))
        if extra_lines:
            canvas.add(_thread(row, size))
        canvas.add(label((x - 20, y), size, anchor="end", bold=True))
        for pin in range(size):
            x, y = at = row[pin]
            part = key("pin", index, pin), f"row {index + 1}, pin {pin + 1}"
            chosen = scene.picked == (index, pin)
            colour = "orange" if chosen else "blue"
            canvas.add(circle((x, y + 6), 8, colour), circle((x, y - 9), 4.5, colour))
            canvas.add(box((x, y - 3), (5, 10), colour))
            runs = {end: taking(min(pin, end), max(pin, end) + 1) for end in range(size)}
            ends = {end: move for end, move in runs.items() if move}
            if scene.picked and scene.picked[0] == index and scene.picked[1] in ends:
                run = row.spans(*(row[end] for end in sorted((pin, scene.picked[1]))))
                span = "".join(box(c, (w - pitch + 26, 36), "", "orange", 2.5) for c, w in run)
                canvas.add(
                    box(at, (26, 36), "", "orange" if chosen else "soft", 2.5 if chosen else 1)
                )
                canvas.target(*part, ends[scene.picked[1]], at, area(26), span, twice=True)
            elif ends:
                canvas.target(*part, Pick((index, pin)), at, area(22), twice=True)
            if pin and scene.clickable and (split := taking(pin, pin)):
                gap = x - pitch / 2
                canvas.add(path([(gap, y - 15), (gap, y + 15)], "soft", dashed=True))
                wide = 10 if self.game.takes_stones else _PITCH - 6
                name = f"split row {index + 1} after pin {pin}"
                canvas.target(key("gap", index, pin), name, split, (gap, y), area(wide))

    def clicks(self, before: Heaps, after: Heaps) -> Clicks:
        size, pieces, taken = _change(before, after)
        row = before.index(size)
        first = pieces[0] if pieces else 0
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


def _thread(row: Row, size: int) -> str:
    """Draw a thread through a row that wraps, to show that each line carries on in the next."""
    left, right = row.first[0] - 13, row[row.per_line - 1][0] + 13
    points = []
    for pin in range(size):
        x, y = row[pin]
        if pin and pin % row.per_line == 0:
            above, between = y - row.pitch[1], y - row.pitch[1] / 2
            points += [(right, above + 6), (right, between), (left, between), (left, y + 6)]
        points.append((x, y + 6))
    return path(points, "blue")


def _change(before: Heaps, after: Heaps) -> tuple[int, list[int], int]:
    """Return the size of the heap that was played, the pieces left, and the number taken."""
    old, new = Counter(filter(None, before)), Counter(after)
    size = max(old - new)
    pieces = sorted((new - old).elements())
    return size, pieces, size - sum(pieces)

"""The board for choosing intervals."""

from itertools import pairwise
from typing import Any

from nimlib.games.pieces import Pair, Pairs, stretches
from nimlib.views.boards.base import Go, Scene, check_board_size, key
from nimlib.views.boards.parts import PartsBoard
from nimlib.views.canvas import PHONE_WIDTH, TAP_SIZE, Canvas, box, label, narrow, path
from nimlib.views.figure import Figure, listing

_UNIT, _LEAST_UNIT, _MARGIN, _AXIS = 42, 22, 12, 46


class IntervalBoard(PartsBoard):
    """The board for choosing intervals. Give it to `play` as `board=IntervalBoard`.

    Each part of a position is a free stretch (start, end). A move chooses an interval inside one,
    and leaves a stretch on each side of it.
    """

    help = "Click an interval to choose it."
    rule = "Chosen intervals may touch, but not overlap."

    def check(self, position: Any) -> None:
        super().check(position)
        free = stretches(position)
        if any(end > start for (_, end), (start, _) in pairwise(free)):
            raise ValueError("Give the stretches from left to right, with no overlap.")
        check_board_size(10 * (free[-1][1] - free[0][0]) if free else 0, "places")
        check_board_size(len(self._choices(position)), "intervals")

    def _choices(self, position: Pairs) -> dict[Pair, Pairs]:
        """Map each interval that may be chosen to the position that it leaves."""
        found = {}
        for index, (start, end) in enumerate(position):
            for pieces in self.game.options(((start, end),)):
                match pieces:
                    case ((left, int(a)), (int(b), right)) if (
                        start == left <= a < b <= right == end
                    ):
                        found[a, b] = position[:index] + pieces + position[index + 1 :]
                    case _:
                        raise ValueError(
                            "On this board a move leaves two stretches, (start, a) and (b, end), "
                            f"even if they are empty; not {pieces}."
                        )
        return found

    def draw(self, scene: Scene) -> Figure:
        first = scene.history[0]
        canvas = Canvas(scene.clickable)
        start, end = (first[0][0], first[-1][1]) if first else (0, 0)
        unit = float(_UNIT)
        lane = 32
        if narrow.get():
            unit = max(_LEAST_UNIT, (PHONE_WIDTH - 2 * _MARGIN) / max(4, end - start))
            lane = TAP_SIZE
        lanes = _lanes(sorted(self._choices(first)))
        choices = self._choices(scene.position)
        chosen = [self._chosen(*move) for move in pairwise(scene.history) if move[0] != move[1]]
        floor = (max(lanes.values(), default=0) + 1) * lane

        def across(place: float) -> float:
            return _MARGIN + (place - start) * unit

        for place in range(start, end + 1):
            canvas.add(path([(across(place), 0), (across(place), floor + 22)], "line", 0.5))
            canvas.add(label((across(place), floor + 35), place, "soft", 13))
        for (a, b), level in lanes.items():
            at = across((a + b) / 2), (level + 0.5) * lane
            wide = (b - a) * unit
            fill, edge, ink, mark = "tile", "", "soft", "×"
            if (a, b) in choices:
                fill, edge, ink, mark = "sky", "blue", "ink", ""
            elif (a, b) in chosen:
                fill, edge, ink, mark = "orange", "", "paper", "✓"
            words = f"{mark} {a}–{b}".strip() if wide > 60 or not mark else mark
            canvas.add(box(at, (wide - 3, lane - 8), fill, edge), label(at, words, ink))
            if (a, b) in choices:
                move = Go(choices[a, b])
                canvas.target(
                    key("interval", a, b),
                    self.describe(scene.position, move.position),
                    move,
                    at,
                    (wide, lane),
                )
        free = [(a, b) for a, b in scene.position if a < b]
        for a, b in free:
            at = across((a + b) / 2), floor + 13
            canvas.add(box(at, ((b - a) * unit - 3, 18), "paper", "green"))
            if (b - a) * unit > 36:
                canvas.add(label(at, "free", "green", 12))
        alt = f"Free stretches: {_named(free)}. Intervals that fit: {_named(sorted(choices))}"
        return canvas.figure(across(end) + _MARGIN, floor + _AXIS, alt)

    def _chosen(self, before: Pairs, after: Pairs) -> Pair:
        _, (left, right) = self.change(before, after)
        return left[1], right[0]

    def describe(self, before: Pairs, after: Pairs) -> str:
        return f"take the interval {_named([self._chosen(before, after)])}"

    def row_name(self, part: Pair) -> str:
        return f"stretch {_named([part])}" if part[0] < part[1] else ""


def _named(intervals: list[Pair]) -> str:
    return listing((f"{a}–{b}" for a, b in intervals), 16) or "none"


def _lanes(intervals: list[Pair]) -> dict[Pair, int]:
    """Put each of these sorted intervals in the first lane that has room for it."""
    lanes: dict[Pair, int] = {}
    for a, b in intervals:
        busy = {lane for (_, end), lane in lanes.items() if end > a}
        lanes[a, b] = min(set(range(len(busy) + 1)) - busy)
    return lanes

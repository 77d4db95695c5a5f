"""Coins in a row, and coins on a grid."""

from typing import Any

from nimlib.games.coins import CoinGame, Heads, Point, corners, turn_over
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.views.boards.base import Board, Clicks, Go, Pick, Scene, key, require_room
from nimlib.views.boards.lattice import SQUARE, Lattice
from nimlib.views.canvas import ROOM, XY, Canvas, Row, box, button_height, circle, label, narrow
from nimlib.views.figure import Figure, listing
from nimlib.views.tables import XorTable

_PITCH, _PER_ROW = 42, 16


def _coin(at: XY, r: float, place: Any, scene: Scene, chosen: bool) -> str:
    head = place in scene.position
    shapes = circle(at, r, "blue" if head else "paper", "blue" if head else "line")
    shapes += label(at, "H" if head else "T", "paper" if head else "soft", r + 1, bold=head)
    if chosen or (not scene.picked and head != (place in scene.previous)):  # or just turned
        shapes += circle(at, r + 3, "", "orange", 3 if chosen else 1.5, dashed=not chosen)
    return shapes


class CoinBoard(Board):
    """Coins may be chosen in any order. Nothing turns until they make a legal move."""

    game: CoinGame

    @property
    def help(self) -> str:  # type: ignore[override]
        most, last = self.game.most_coins, "highest-numbered" if narrow.get() else "rightmost"
        return f"Click up to {most} coins, then “turn them over”. The {last} must be a head."

    def check(self, position: Heads) -> None:
        require_room(max(position, default=0), "coins")

    def draw(self, scene: Scene) -> Figure:
        canvas, picked = Canvas(scene.clickable), scene.picked or frozenset()
        coins = max(scene.history[0], default=1)
        row, tall = Row((24, 24), (_PITCH, 62), _PER_ROW), button_height()
        if narrow.get():
            row = Row((23, 24), row.pitch, ROOM // _PITCH)
        for place in range(1, coins + 1):
            at = row[place - 1]
            canvas.add(_coin(at, 16, place, scene, place in picked))
            canvas.add(label((at[0], at[1] + 30), place, "soft", 12))
            choice = self._choice(picked, place)
            if choice is not None and place <= max(scene.position, default=0):
                size = (_PITCH - 2, _PITCH - 2)
                canvas.target(key("coin", place), f"coin {place}", Pick(choice), at, size)
        height, live = 4 + row.lines(coins) * 62, scene.clickable or scene.waiting
        if picked:
            y = height + tall / 2 + 2
            canvas.button("cancel", "cancel", Pick(None), (200, y), tall=tall)
            if max(picked) in scene.position:
                move = Go(turn_over(scene.position, picked))
                canvas.button("turn", "turn them over", move, (72, y), tall=tall)
            else:
                advice = "Add a later head." if narrow.get() else "Add a head on the right."
                canvas.add(label((4, y), advice, "soft", 12, "start"))
        width = ROOM if narrow.get() else max(min(coins, _PER_ROW) * _PITCH + 6, 240 * live)
        alt = f"A row of {coins} coins with {self.name(scene.position)}"
        return canvas.figure(width, height + (tall + 6) * live, alt, 1.15)

    def _choice(self, picked: frozenset[int], place: int) -> frozenset[int] | None:
        """The coins chosen after a click on `place`, or None if it cannot be clicked."""
        choice = picked ^ {place}
        return choice if len(choice) <= self.game.most_coins else None

    def clicks(self, before: Heads, after: Heads) -> Clicks:
        return _turning(turn_over(before, after))

    def name(self, position: Heads) -> str:
        if not position:
            return "no heads"
        return f"{'heads' if len(position) > 1 else 'a head'} at {listing(position, 16)}"

    def describe(self, before: Heads, after: Heads) -> str:
        turned = turn_over(before, after)
        return f"turn coin{'s' * (len(turned) > 1)} {listing(turned)}"

    def table(self, position: Heads) -> XorTable | None:
        if not sprague_grundy_applies(self.game):
            return None
        names = [f"head {head}" for head in position]
        return XorTable(tuple(self.game.part_values(position)), names, "value")


def _turning(coins: Heads) -> Clicks:
    words = f"Click {listing(f'coin {place}' for place in coins)}, then “turn them over”."
    return Clicks((*(key("coin", place) for place in coins), "turn"), words)


class RulerBoard(CoinBoard):
    @property
    def help(self) -> str:  # type: ignore[override]
        end = "higher" if narrow.get() else "right"
        return f"Click the two ends of a run, then “turn them over”. Its {end} end must be a head."

    def _choice(self, picked: frozenset[int], place: int) -> frozenset[int]:
        ends = min(picked, default=place), max(picked, default=place)
        if picked and place in ends:
            return picked - {place}
        return frozenset(range(min(place, ends[0]), max(place, ends[1]) + 1))

    def _ends(self, before: Heads, after: Heads) -> Heads:
        turned = turn_over(before, after)
        return turned[:1] + turned[1:][-1:]

    def clicks(self, before: Heads, after: Heads) -> Clicks:
        return _turning(self._ends(before, after))

    def describe(self, before: Heads, after: Heads) -> str:
        if len(turn_over(before, after)) <= 3:
            return super().describe(before, after)
        return "turn coins {} to {}".format(*self._ends(before, after))


class CornerBoard(CoinBoard):
    help = "Click a head, then the opposite corner, which must be lower in every coordinate."

    def check(self, position: Heads) -> None:
        self._lattice(position)

    def draw(self, scene: Scene) -> Figure:
        canvas, lattice = Canvas(scene.clickable), self._lattice(scene.history[0])
        lattice.paint(canvas)
        head = scene.picked
        for square in lattice:
            at = lattice.centre(square)
            opposite = head and all(near < far for near, far in zip(square, head))
            if opposite:
                canvas.add(box(at, SQUARE, "sand", "line", 0.5, 0))
            canvas.add(_coin(at, 12, square, scene, square == head))
            part = key("coin", *square), f"coin {square}"
            if opposite:
                turned = corners(square, head)
                rings = "".join(circle(lattice.centre(c), 15, "", "orange", 2.5) for c in turned)
                move = Go(turn_over(scene.position, turned))
                canvas.target(*part, move, at, SQUARE, rings)
            elif square in scene.position and all(square):
                canvas.target(*part, Pick(None if square == head else square), at, SQUARE)
        return lattice.figure(canvas, f"A grid of coins with {self.name(scene.position)}")

    def describe(self, before: Heads, after: Heads) -> str:
        turned = turn_over(before, after)
        return f"turn the corners from {turned[-1]} to {turned[0]}"

    def clicks(self, before: Heads, after: Heads) -> Clicks:
        near, *_, head = turn_over(before, after)
        return Clicks((key("coin", *head), key("coin", *near)), f"Click {head}, then {near}.")

    @staticmethod
    def _lattice(heads: tuple[Point, ...]) -> Lattice:
        return Lattice([max(axis) for axis in zip(*heads)] or (1, 1))

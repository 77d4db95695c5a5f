"""The board of lesson 17's chase. A position is (cop, robber, turn)."""

from typing import Any

from nimlib.games.draws import outcome_of
from nimlib.games.graph import GraphGame
from nimlib.validation import brief
from nimlib.views.boards.base import Board, Go, Scene, key
from nimlib.views.canvas import XY, Canvas, box, circle, label, path
from nimlib.views.figure import Figure

Chase = tuple[int, int, str]

_PLACES = {n + 1: (36 + 92 * (n % 3), 26 + 76 * (n // 3)) for n in range(9)}
_PLAYERS = ("cop", "robber")
_RADIUS = 22


class ChaseBoard(Board):
    """The board for the cop and the robber. Give it to `play` as `board=ChaseBoard`.

    The game must be a `GraphGame` whose vertices are (cop, robber, turn), where the turn is "cop"
    or "robber". The junctions 1 to 9 are laid out like a telephone's keys, and a road is drawn
    wherever the cop can move.
    """

    help = "Click a ringed junction to move there."

    def check(self, position: Any) -> None:
        if not isinstance(self.game, GraphGame) or not all(map(_is_chase, self.game.arcs)):
            raise ValueError(
                "This board draws a GraphGame whose vertices are (cop, robber, turn), with "
                f'junctions from 1 to 9 and a turn of "cop" or "robber"; not {brief(self.game)}.'
            )
        for a, b in self._roads():
            x, y = _PLACES[a]
            u, w = _PLACES[b]
            if a == b or ((x + u) / 2, (y + w) / 2) in _PLACES.values():
                raise ValueError(
                    f"This board cannot draw a road from {a} to {b}: a road must run straight to "
                    'another junction, and pass over none. Try board="list".'
                )

    def draw(self, scene: Scene) -> Figure:
        cop, robber, turn = scene.position
        canvas = Canvas(scene.clickable)
        mover = _PLAYERS.index(turn)
        destinations = {after[mover]: after for after in self.game.options(scene.position)}
        canvas.add(*(path([_PLACES[a], _PLACES[b]], "line", 7) for a, b in self._roads()))
        vacated = {old for old, new in zip(scene.previous[:2], (cop, robber)) if old != new}
        for junction, (x, y) in _PLACES.items():
            ring = ("blue", "red")[mover] if junction in destinations else ""
            canvas.add(circle((x, y), _RADIUS, "tile", ring or "line", 3 if ring else 1.5))
            if junction in (cop, robber):
                canvas.add(_piece((x, y), junction == cop))
            elif scene.analysis and junction in destinations:
                mark = outcome_of(self.game, destinations[junction])
                canvas.add(label((x, y - 8), junction), label((x, y + 9), mark, bold=True))
            else:
                canvas.add(label((x, y), junction, size=16))
            if junction in vacated:
                canvas.add(circle((x, y), _RADIUS - 4, "", "orange", dashed=True))
            if junction in destinations:
                name = self.describe(scene.position, destinations[junction])
                preview = circle((x, y), _RADIUS, "", "orange", 3)
                action = Go(destinations[junction])
                canvas.target(key("junction", junction), name, action, (x, y), (48, 48), preview)
        if cop == robber:
            state = "The robber is caught"
        else:
            state = f"The {turn} is to move" if destinations else f"The {turn} can't move"
        canvas.add(label((128, 220), f"{state}."))
        alt = f"A town with the cop at junction {cop} and the robber at {robber}. {state}"
        return canvas.figure(256, 232, alt, part=44)

    def describe(self, before: Chase, after: Chase) -> str:
        if after[0] == after[1]:
            return f"catch the robber at {after[0]}"
        return f"move the {before[2]} to {after[_PLAYERS.index(before[2])]}"

    def _roads(self) -> list[tuple[int, int]]:
        arcs = self.game.arcs
        steps = ((p[0], q[0]) for p in arcs if p[2] == "cop" for q in arcs[p])
        return sorted({(min(step), max(step)) for step in steps})


def _is_chase(vertex: Any) -> bool:
    match vertex:
        case (cop, robber, turn):
            return cop in _PLACES and robber in _PLACES and turn in _PLAYERS
    return False


def _piece(at: XY, cop: bool) -> str:
    """Draw the cop as a circle, or the robber as a square."""
    shape = circle(at, 17, "blue") if cop else box(at, (28, 28), "red")
    return shape + label(at, "C" if cop else "R", "paper", 17, bold=True)

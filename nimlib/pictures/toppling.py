"""The board for Toppling Dominoes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from nimlib.games.compound import PartizanSum
from nimlib.games.hot import MAY_PUSH, dominoes
from nimlib.games.sides import Turn
from nimlib.views.boards.base import Board, Clicks, Go, Scene, check_board_size, key
from nimlib.views.canvas import TAP_SIZE, Canvas, box, label, narrow, path
from nimlib.views.figure import Figure, stack

_COLOURS = {"B": "blue", "R": "red", "G": "green"}
_FLOOR, _TALL = 88, 84


class _Push(NamedTuple):
    place: int
    way: str

    def rest(self, row: str) -> str:
        return row[: self.place] if self.way == "right" else row[self.place + 1 :]

    def words(self, row: str) -> str:
        return f"push domino {self.place + 1} to the {self.way}, leaving {self.rest(row) or 'none'}"


class _Rest(str):
    """A row that remembers which push left it, because two pushes may leave the same row."""

    push: _Push


def _pushes(row: str, side: str) -> Iterator[_Push]:
    own = [place for place, domino in enumerate(row) if domino in MAY_PUSH[side]]
    return (_Push(place, way) for way in ("right", "left") for place in own)


def _pushed(before: Turn, after: Turn) -> _Push | None:
    """Return the push that makes this move, or None if there isn't one."""
    row = before.position.state
    rest = after.position.state
    pushes = [rest.push] if isinstance(rest, _Rest) else _pushes(row, before.side)
    return next((push for push in pushes if push.rest(row) == rest), None)


class ToppleBoard(Board):
    """The board for Toppling Dominoes. Give it to `play` as `board=ToppleBoard`.

    The game is a `PartizanGame` on a string of the letters B, R and G. The board offers whichever
    pushes your rules allow, and has a button for any other move.
    """

    help = "Click an arrow to push its domino that way."

    def check(self, position: Any) -> None:
        row = getattr(position.position, "state", position.position) if self.sided else self.game
        if isinstance(row, PartizanSum):
            raise ValueError("For a sum, list a board for each game: board=[ToppleBoard, ...].")
        check_board_size(len(dominoes(row)), "dominoes")

    def draw(self, scene: Scene) -> Figure:
        turn = scene.position
        canvas = Canvas(scene.clickable)
        row = dominoes(turn.position.state)
        pitch = TAP_SIZE if narrow.get() else 32
        start, fallen = _places(scene.history)
        room = max(len(scene.history[0].position.state), start + len(row), *fallen, 2)

        def across(place: int) -> float:
            return 2 + (place + 0.5) * pitch

        canvas.add(path([(2, _FLOOR), (2 + room * pitch, _FLOOR)], "soft", 2))
        for end, domino in fallen.items():
            canvas.add(box((across(end - 1), _FLOOR - 6), (pitch - 3, 8), "", _COLOURS[domino], 1))
        for place, domino in enumerate(row, start):
            at = across(place), _FLOOR - _TALL / 2
            canvas.add(box(at, (pitch * 0.64, _TALL - 4), _COLOURS[domino]))
            canvas.add(label(at, domino, "paper", 16, bold=True))
        legal = set(self._listed(turn)) if scene.clickable else set()
        drawn = set()
        if legal:
            for push in _pushes(row, turn.side):
                rest = _Rest(push.rest(row))
                rest.push = push
                after = turn.to(turn.position._with(state=rest))
                if after not in legal:
                    continue
                drawn.add(after)
                x = across(start + push.place)
                sign = 1 if push.way == "right" else -1
                y = _FLOOR - _TALL / 2 - sign * 25
                head = [(x - 5 * sign, y - 7), (x + 6 * sign, y), (x - 5 * sign, y + 7)]
                canvas.add(path(head, fill="paper"))
                far = across(start + (len(row) - 1 if sign > 0 else 0))
                middle = (x + far) / 2, _FLOOR - _TALL / 2
                size = abs(far - x) + pitch - 2, _TALL + 2
                part = key(push.way, push.place), push.words(row), Go(after)
                half = (x, y + sign * 4), (pitch, _TALL / 2)
                canvas.target(*part, *half, box(middle, size, "", "orange", 2.5, 8))
        alt = f"The dominoes {row}" if row else "No domino is standing"
        picture = canvas.figure(room * pitch + 4, _FLOOR + 4, alt, part=pitch)
        return stack(picture, self.other_moves(scene, drawn, "Other moves:"))

    def name(self, position: Turn) -> str:
        return str(position.position.state) or "no dominoes"

    def describe(self, before: Turn, after: Turn) -> str:
        push = _pushed(before, after)
        return push.words(before.position.state) if push else f"leave {self.name(after)}"

    def clicks(self, before: Turn, after: Turn) -> Clicks:
        push = _pushed(before, after)
        return Clicks((key(push.way, push.place),)) if push else Clicks()


def _places(history: tuple[Turn, ...]) -> tuple[int, dict[int, str]]:
    """Return the place of the first standing domino, and the fallen ones by place, from 1."""
    start = 0
    fallen: dict[int, str] = {}
    for before, after in pairwise(history):
        row = before.position.state
        rest = after.position.state
        if row == rest:  # in a sum, the move may have been elsewhere
            continue
        push = _pushed(before, after)
        if push is None:
            start = 0
            fallen = {}
            continue
        gone = range(push.place, len(row)) if push.way == "right" else range(push.place + 1)
        fallen |= {start + place + 1: row[place] for place in gone}
        if push.way == "left":
            start += len(gone)
    return start, fallen

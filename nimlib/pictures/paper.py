"""The board for cutting squared paper."""

from itertools import pairwise
from typing import Any

from nimlib.games.pieces import Pair, Pairs, PaperGame, cuts, sheets
from nimlib.views.boards.base import Go, Scene, check_board_size, key
from nimlib.views.boards.parts import PartsBoard, part_name, scissors
from nimlib.views.canvas import XY, Canvas, box, circle, label, narrow, path
from nimlib.views.figure import Figure, listing, stack

_SIDE, _INSET = 48, 3
_HANDLE = 32  # two thirds of a square: the handles beside a corner just touch


class PaperBoard(PartsBoard):
    """The board for cutting squared paper. Give it to `play` as `board=PaperBoard`.

    A position lists the pieces, each as (width, height). After a cut, they stay where they were.
    """

    help = "Click a pair of scissors to cut along its line."

    @property
    def rule(self) -> str:  # type: ignore[override]
        if isinstance(self.game, PaperGame):
            return "Cutting out a 1 × 1 piece ends the game."
        return ""

    def check(self, position: Any) -> None:
        if not isinstance(self.game, PaperGame):
            super().check(position)
        pieces = sheets(position)
        check_board_size(sum(w * h for w, h in pieces), "squares")
        for piece in pieces:
            if not set(self.game.options((piece,))) <= set(cuts(piece, 1)):
                raise ValueError(f"This board draws only straight cuts, not those of {self.game}.")

    def draw(self, scene: Scene) -> Figure:
        pieces = scene.position
        canvas = Canvas(scene.clickable)
        corners, size = _laid_out(scene.history[0])
        just_cut: range | tuple[()] = ()
        for before, after in pairwise(scene.history):
            just_cut = ()
            if before != after:  # or else the move was in another game of a sum
                index, halves = self.change(before, after)
                corners[index : index + 1] = _corners(corners[index], before[index], halves)
                just_cut = range(index, index + len(halves))
        for index, (piece, corner) in enumerate(zip(pieces, corners)):
            _piece(canvas, piece, corner, index in just_cut)
        if scene.clickable:
            for after in self.game.options(pieces):
                index, halves = self.change(pieces, after)
                if halves in cuts(pieces[index], 1):
                    self._handle(canvas, pieces, after, corners[index])
        alt = f"Paper in {'pieces' if len(pieces) > 1 else 'one piece'} of {_named(pieces, 12)}"
        picture = canvas.figure(*size, alt if pieces else "No paper", part=_HANDLE)
        drawn = {move.position for move in picture.actions.values()}
        return stack(picture, self.other_moves(scene, drawn, "Or move to:"))

    def _handle(self, canvas: Canvas, before: Pairs, after: Pairs, corner: XY) -> None:
        """Draw the scissors and the dashed line for one cut."""
        index, halves = self.change(before, after)
        w, h = before[index]
        x, y = _corners(corner, before[index], halves)[1]
        down = halves[0][0] < w
        at = (x, y + _HANDLE / 2) if down else (x + _HANDLE / 2, y)
        line = [at, (x, y + h * _SIDE - _INSET) if down else (x + w * _SIDE - _INSET, y)]
        face = scissors(at, 0.85j if down else 0.85)
        canvas.add(path(line, "blue", dashed=True), circle(at, 13, "paper", "blue", 1), face)
        preview = path(line, "orange", 3) + circle(at, 13, "paper", "orange", 2.5) + face
        first_width, first_height = halves[0]
        distance = first_width if down else first_height
        part = key("down" if down else "across", len(before), index, distance)
        canvas.target(part, self.describe(before, after), Go(after), at, (_HANDLE,) * 2, preview)

    def describe(self, before: Pairs, after: Pairs) -> str:
        index, halves = self.change(before, after)
        piece = part_name(before, index, f"{_named(before[index : index + 1])} piece")
        return f"cut {piece} into {_named(halves)}"

    def row_name(self, part: Pair) -> str:
        return _named((part,))


def _named(pieces: Pairs, most: int = 8) -> str:
    return listing((f"{w} × {h}" for w, h in pieces), most)


def _laid_out(pieces: Pairs) -> tuple[list[XY], XY]:
    """Return the top left corner of each sheet, and the size of the whole picture.

    The sheets go side by side, or on a phone one below another.
    """
    corners: list[XY] = []
    x = y = 0.0
    width = height = 1.0 * _SIDE
    for w, h in pieces:
        corners.append((x, y))
        width, height = max(width, x + w * _SIDE), max(height, y + h * _SIDE)
        x, y = (0, height + _SIDE / 2) if narrow.get() else (width + _SIDE / 2, 0)
    return corners, (width, height)


def _corners(corner: XY, piece: Pair, parts: Pairs) -> list[XY]:
    """Return the top left corner of each of the parts that a piece was cut into."""
    x, y = corner
    found = []
    for w, h in parts:
        found.append((x, y))
        x, y = (x + w * _SIDE, y) if w < piece[0] else (x, y + h * _SIDE)
    return found


def _piece(canvas: Canvas, piece: Pair, corner: XY, just_cut: bool) -> None:
    w, h = piece
    x, y = corner
    right, bottom = x + w * _SIDE, y + h * _SIDE
    centre = (x + right) / 2, (y + bottom) / 2
    size = w * _SIDE - 6, h * _SIDE - 6
    canvas.add(box(centre, size, "sand" if just_cut else "sky"))
    for n in range(1, w):
        across = x + n * _SIDE
        canvas.add(path([(across, y + _INSET), (across, bottom - _INSET)], "line", 1))
    for n in range(1, h):
        level = y + n * _SIDE
        canvas.add(path([(x + _INSET, level), (right - _INSET, level)], "line", 1))
    canvas.add(box(centre, size, "", "orange" if just_cut else "blue", 2))
    canvas.add(label((right - _SIDE / 2, bottom - 13), f"{w}×{h}", size=13, bold=True))

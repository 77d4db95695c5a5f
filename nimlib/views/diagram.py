"""A game's positions as boxes and its moves as arrows: the parts of every picture of a graph."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nimlib.budget import limits, refusal, with_checkpoints
from nimlib.games.graph import GraphGame
from nimlib.games.impartial import ImpartialGame
from nimlib.games.search import CycleError, Steps, solve
from nimlib.validation import brief
from nimlib.views.canvas import Canvas, arrow, box, label, path, text_width
from nimlib.views.cyclic_layout import on_grid
from nimlib.views.layout import in_columns, short_name

Pen = tuple[str, float]
"""The colour and weight of an arrow."""

PLAIN: Pen = "soft", 1
WINNING: Pen = "orange", 2.6
_LOOKS = {"P": ("sand", "orange", 8), "0": ("sand", "orange", 8), "D": ("sky", "blue", 16)}


class Diagram:
    """All that can be reached from the `starts`, laid out.

    `height` has the most moves that play from each position can last, or is empty if there is a
    cycle. With `labelled`, each box has room for a second line.
    """

    def __init__(self, game: ImpartialGame, starts: Iterable[Any], labelled: bool = True) -> None:
        if not (starts := list(starts)):
            raise ValueError("This graph has no vertices, so there is nothing to draw.")
        _require_room(len(starts))
        starts.sort(key=_in_order)
        if isinstance(game, GraphGame):  # if it is too large, no slip in its rules is to blame
            _reachable(game, starts)
        try:
            self.moves, self.height = _downhill(game, starts)
        except CycleError:
            self.moves, self.height = _reachable(game, starts), {}
        self.names = {p: p if is_word(game, p) else short_name(p) for p in self.moves}
        wide = max(map(text_width, self.names.values())) + 16
        tall = 44 if labelled else 30
        self.size = (
            max(wide, tall) if isinstance(game, GraphGame) or not self.height else wide,
            tall,
        )
        self.places, self.curves, self.corner = (
            in_columns(self.moves, self.height, self.size)
            if self.height
            else on_grid(self.moves, self.size)
        )

    def draw_arrows(self, canvas: Canvas, pen: Callable[[Any, Any], Pen]) -> None:
        """The heaviest go on top."""
        for move in sorted(self.curves, key=lambda move: pen(*move)[1]):
            *lead, start, via, end = self.curves[move]
            if lead:
                canvas.add(path([*lead, start], *pen(*move), curve="Q"))
            canvas.add(arrow(start, via, end, *pen(*move)))

    def draw_boxes(self, canvas: Canvas, marks: Mapping[Any, str]) -> None:
        """Each with its name, and below that its mark if it has one."""
        for p, at in self.places.items():
            fill, stroke, round_ = _LOOKS.get(marks.get(p, ""), ("tile", "line", 8))
            canvas.add(box(at, self.size, fill, stroke, round_=round_))
            canvas.add(self.words(p, marks.get(p, "")))

    def words(self, position: Any, mark: str, colour: str = "ink") -> str:
        x, y = self.places[position]
        name = label((x, y - 9 * bool(mark)), self.names[position], colour)
        return name + label((x, y + 10), mark, colour, bold=True) * bool(mark)


def is_word(game: ImpartialGame, position: Any) -> bool:
    """Is it a vertex that needs no quotes: a short string, and not the name of a number too?"""
    if not (isinstance(game, GraphGame) and isinstance(position, str) and 0 < len(position) <= 24):
        return False
    twin = position.isdecimal() and int(position) in game.arcs
    return position.isprintable() and position == position.strip() and not twin


def _in_order(position: Any) -> tuple[int, str]:
    return len(brief(position)), brief(position)


def _require_room(positions: int) -> None:
    if positions > limits.graph:
        raise refusal("This game has too many positions to draw", "graph")


def _downhill(
    game: ImpartialGame, starts: list[Any]
) -> tuple[dict[Any, list[Any]], dict[Any, int]]:
    """The options of each position, and the most moves that play from it can last."""
    moves: dict[Any, list[Any]] = {}

    def longest(position: Any) -> Steps[int]:
        _require_room(len(moves) + 1)
        moves[position], most = [], 0
        for option in with_checkpoints(game.checked_options(position)):
            most = max(most, 1 + (yield option))
            if option not in moves[position]:
                moves[position].append(option)
        # Options may come from a set, whose order can differ from one run to the next.
        moves[position].sort(key=brief)
        return most

    height: dict[Any, int] = {}
    for start in starts:
        solve(start, longest, height, steps_are_moves=True)
    return {p: moves[p] for p in sorted(moves, key=lambda p: (height[p], brief(p)))}, height


def _reachable(game: ImpartialGame, starts: list[Any]) -> dict[Any, list[Any]]:
    """The options of each position. The first start comes first, and the rest go by name."""
    moves, positions = {}, list(starts)
    for position in positions:  # the list grows as it is read
        options: dict[Any, None] = {}
        for option in with_checkpoints(game.checked_options(position)):
            options[option] = None
            if option not in positions:
                positions.append(option)
            _require_room(len(positions))
        moves[position] = sorted(options, key=_in_order)
    return {p: moves[p] for p in [positions[0], *sorted(positions[1:], key=_in_order)]}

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
    """A layout of every position that can be reached from `starts`.

    With `labelled`, each box has room for a second line of text. The attributes are:

    - `moves` and `names`: each position's options, and the text in its box.
    - `height`: the longest that play can last from each position. It's empty if there's a cycle.
    - `places`, `curves` and `corner`: as in a `Layout`.
    - `size`: the width and height of one box.
    """

    def __init__(self, game: ImpartialGame, starts: Iterable[Any], labelled: bool = True) -> None:
        starts = list(starts)
        if not starts:
            raise ValueError("This graph has no vertices, so there is nothing to draw.")
        _check_graph_size(len(starts))
        starts.sort(key=_name_order)
        if isinstance(game, GraphGame):
            # Check the size first, since the solver would blame a mistake in the rules for it.
            _reachable(game, starts)
        try:
            self.moves, self.height = _moves_and_heights(game, starts)
        except CycleError:
            self.moves = _reachable(game, starts)
            self.height = {}
        self.names = {p: p if is_word(game, p) else short_name(p) for p in self.moves}
        box_width = max(map(text_width, self.names.values())) + 16
        box_height = 44 if labelled else 30
        if isinstance(game, GraphGame) or not self.height:
            box_width = max(box_width, box_height)
        self.size = box_width, box_height
        if self.height:
            layout = in_columns(self.moves, self.height, self.size)
        else:
            layout = on_grid(self.moves, self.size)
        self.places, self.curves, self.corner = layout

    def draw_arrows(self, canvas: Canvas, pen: Callable[[Any, Any], Pen]) -> None:
        """Draw each move in the style `pen(before, after)`, with the thickest arrows on top."""
        for move in sorted(self.curves, key=lambda move: pen(*move)[1]):
            *lead, start, via, end = self.curves[move]
            if lead:  # the first half of a loop
                canvas.add(path([*lead, start], *pen(*move), curve="Q"))
            canvas.add(arrow(start, via, end, *pen(*move)))

    def draw_boxes(self, canvas: Canvas, marks: Mapping[Any, str]) -> None:
        """Draw each position's box, with its name and any mark, such as "P", below that."""
        for p, at in self.places.items():
            fill, stroke, round_ = _LOOKS.get(marks.get(p, ""), ("tile", "line", 8))
            canvas.add(box(at, self.size, fill, stroke, round_=round_))
            canvas.add(self.words(p, marks.get(p, "")))

    def words(self, position: Any, mark: str, colour: str = "ink") -> str:
        """Return the text inside a position's box."""
        x, y = self.places[position]
        name = self.names[position]
        if not mark:
            return label((x, y), name, colour)
        return label((x, y - 9), name, colour) + label((x, y + 10), mark, colour, bold=True)


def is_word(game: ImpartialGame, position: Any) -> bool:
    """Can this vertex be shown without quotes? It must be a short, plain string.

    The string "1" keeps its quotes if the number 1 is a vertex too.
    """
    if not (isinstance(game, GraphGame) and isinstance(position, str) and 0 < len(position) <= 24):
        return False
    looks_like_another = position.isdecimal() and int(position) in game.arcs
    return position.isprintable() and position == position.strip() and not looks_like_another


def _name_order(position: Any) -> tuple[int, str]:
    return len(brief(position)), brief(position)


def _check_graph_size(positions: int) -> None:
    if positions > limits.graph:
        raise refusal("This game has too many positions to draw", "graph")


def _moves_and_heights(
    game: ImpartialGame, starts: list[Any]
) -> tuple[dict[Any, list[Any]], dict[Any, int]]:
    """Return each position's options, and the longest that play can last from it."""
    moves: dict[Any, list[Any]] = {}

    def longest(position: Any) -> Steps[int]:
        _check_graph_size(len(moves) + 1)
        moves[position] = []
        most = 0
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
    """Return each position's options. The first start comes first, and the rest go by name."""
    moves = {}
    positions = list(starts)
    for position in positions:  # the list grows as it is read
        options: dict[Any, None] = {}
        for option in with_checkpoints(game.checked_options(position)):
            options[option] = None
            if option not in positions:
                positions.append(option)
            _check_graph_size(len(positions))
        moves[position] = sorted(options, key=_name_order)
    return {p: moves[p] for p in [positions[0], *sorted(positions[1:], key=_name_order)]}

"""The graph of a small game: a box for each position, an arrow for each move."""

from typing import Any

from nimlib.games.draws import outcome_from, work_backwards
from nimlib.games.graph import GraphGame
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.sides import PartizanPosition
from nimlib.validation import one_of, whole
from nimlib.views.boards.registry import require_game
from nimlib.views.canvas import Canvas
from nimlib.views.diagram import PLAIN, WINNING, Diagram
from nimlib.views.figure import Figure, count
from nimlib.views.partizan_graph import partizan_graph


@question("Drawing the graph")
def game_graph(
    game: Any, position: Any = None, labels: str = "outcome", depth: int | None = None
) -> Figure:
    """Draw every position that can be reached; or, of a `GraphGame` with no position, every vertex.

    `labels` is "outcome" (P, N or D, with moves to P in bold), "grundy" or "none". With `depth`,
    only the positions from which play lasts at most that many moves are labelled. In a graph with
    a cycle, that means best play: the winner hurries, the loser delays, and a draw never ends.

    A partizan position is its own game. Its `labels` are "outcome", "value" or "none".
    """
    if isinstance(game, PartizanPosition):
        if position is not None or depth is not None:
            raise ValueError(
                f"{type(game).__name__} is its own position: give no other, and no depth. To "
                'choose the labels, write labels="value" or labels="none".'
            )
        return partizan_graph(game, labels)
    one_of(labels, ("outcome", "grundy", "none"), "labels")
    diagram = Diagram(require_game(game), _starts(game, position), labels != "none")
    marks = _marks(game, diagram, labels, None if depth is None else whole(depth, "depth"))
    canvas = Canvas()
    diagram.draw_arrows(
        canvas, lambda p, q: WINNING if p in marks and marks.get(q) in ("P", "0") else PLAIN
    )
    diagram.draw_boxes(canvas, {p: marks.get(p, "?") for p in diagram.moves if labels != "none"})
    alt = f"Game graph with {count(len(diagram.moves), 'position')}"
    alt += f" and {count(len(diagram.curves), 'move')}"
    if marks:
        alt += ". " + "; ".join(f"{diagram.names[p]} is {mark}" for p, mark in marks.items())
    return canvas.figure(*diagram.corner, alt)


def _starts(game: ImpartialGame, position: Any) -> list[Any]:
    if position is not None:
        return [game.normalize(position)]
    if isinstance(game, GraphGame):
        return list(game.arcs)
    raise ValueError(f"Give a position as well as the game {game}.")


def _marks(game: ImpartialGame, diagram: Diagram, labels: str, depth: int | None) -> dict[Any, str]:
    if labels == "none":
        return {}
    if diagram.height:
        known = [p for p in diagram.moves if depth is None or diagram.height[p] <= depth]
        if labels == "grundy":
            return {p: str(game.grundy(p)) for p in known}
        return {p: "PN"[game.first_wins(p)] for p in known}
    if labels == "grundy":  # the search meets the cycle, and reports it
        return {p: str(game.grundy(p)) for p in diagram.moves}
    return {
        p: outcome_from(length, game.misere)
        for p, length in work_backwards(diagram.moves, game.misere, {}).items()
        if depth is None or (length is not None and length <= depth)
    }

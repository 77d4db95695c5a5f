"""A game in progress: its board, whose move it is, and any hint, analysis or review."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nimlib.games.draws import outcome_of
from nimlib.games.match import Match, best_move
from nimlib.games.memory import question
from nimlib.games.sides import SIDES
from nimlib.views.analysis import verdict, working
from nimlib.views.boards.base import Board, Clicks, Go, Scene
from nimlib.views.figure import (
    Figure,
    buttons,
    complaint,
    marked,
    panel,
    paragraph,
    stack,
    with_notes,
)
from nimlib.views.galleries import side_by_side
from nimlib.views.review import review

_REPEATED = panel("plain", paragraph("This position has come up before. You may play on."))


class Hint(NamedTuple):
    after: Any
    words: str
    clicks: Clicks
    """Its ids are those still to be clicked."""

    def after_click(self, key: str) -> "Hint | None":
        """The rest of the hint, or None if the click has left it."""
        keys = list(self.clicks.keys)
        if key not in keys:
            return None
        keys.remove(key)
        return self._replace(clicks=self.clicks._replace(keys=tuple(keys)))


@question("Finding a hint", on_board=True)
def hint_for(board: Board, position: Any) -> Hint:
    best = best_move(board.game, position)
    move = board.describe(position, best)
    words = {
        "N": f"You can win from here: {move}.",
        "D": f"Against best play you cannot win. To keep the draw, {move}.",
        "P": f"Against best play every move loses. To make it hard, {move}.",
    }[outcome_of(board.game, position)]
    return Hint(best, words, board.clicks(position, best))


def coached(
    board: Board,
    match: Match,
    two: bool,
    picked: Any,
    hint: Hint | None,
    analysis: bool,
    typing: bool,
    reviewing: bool,
) -> Figure:
    """`two` people are playing, or else one against the computer.

    Without `reviewing`, the coach says nothing about best play unless it's asked.
    """
    live = match.winner is None
    waiting = live and not two and match.turn == 1
    drawing = _drawn(board, Scene(match.positions, live and not waiting, picked, analysis, waiting))
    advice = comment = None
    if hint:
        drawing, advice = _lit(drawing, hint)
    names = ["Player 1", "Player 2"] if two else ["You", "The computer"]
    if board.sided:
        names = list(SIDES) if two else ["You (Left)", "The computer (Right)"]
    students = (0, 1) if two else (0,)
    try:
        if live and not analysis:
            drawing = stack(drawing, wrap='<div class="nim-board">{}</div>')
        elif live:
            drawing = side_by_side(drawing, working(board, match.position))
            drawing = stack(drawing, wrap='<div class="nim-board nim-analysed">{}</div>')
            comment = verdict(board, match.position)
        elif reviewing and len(match.positions) > 1:
            comment = _reviewed(board, match, names, students)
        if live and match.repeats:
            again = _repetition(board, match, names, students) if reviewing else _REPEATED
            comment = stack(again, comment)
    except Exception as error:  # two people can play a game that cannot be analysed
        comment = complaint(error)
    guide = bool(len(match.positions) < 3 or picked) and not hint
    status = _status(board, match, names, two, guide, typing)
    if not live:
        return stack(with_notes(drawing, status), comment)
    return stack(drawing, status, advice, comment)


@question("Drawing the board", on_board=True)
def _drawn(board: Board, scene: Scene) -> Figure:
    return board.draw(scene)


_reviewed = question("The review", on_board=True)(review)


@question("The review", on_board=True)
def _repetition(board: Board, match: Match, names: list[str], students: Sequence[int]) -> Figure:
    """Play that goes round has no last move, so it gets its verdict here, and may go on."""
    again = "This position has come up before"
    if outcome_of(board.game, match.position) != "D":
        return panel("plain", paragraph(f"{again}. It is no draw: one side can force a win."))
    words = f"{again}, and neither side can force a win from it. You may play on."
    return stack(panel("plain", paragraph(words, "A draw.")), review(board, match, names, students))


@question("Describing the move", on_board=True)
def _status(
    board: Board, match: Match, names: list[str], two: bool, guide: bool, typing: bool
) -> Figure:
    moves, last = len(match.positions) - 1, ""
    if moves:
        last = f"{names[match.mover(moves)]} chose to {board.describe(*match.positions[-2:])}."
    if match.winner is not None:
        lead = f"{names[match.winner]} win{'s' if two or match.winner else ''}."
        end = f"{match.position.side} has no move." if board.sided else "No move is left."
        return panel(
            "good" if two or not match.winner else "bad", paragraph(f"{last} {end}".strip(), lead)
        )
    words, lead = [last, board.rule], f"{names[match.turn]} to move."
    if not two and match.turn == 0:
        lead = "Your move, as Left." if board.sided else "Your move."
    if guide and (two or match.turn == 0):
        words += board.help, "For other moves, type the new sizes in “Move to”." * typing
    if moves < 2 or match.game.misere:
        words.append(f"The last move {'loses' if match.game.misere else 'wins'}.")
    return panel("plain", paragraph(" ".join(filter(None, words)), lead))


def _lit(drawing: Figure, hint: Hint) -> tuple[Figure, Figure]:
    """The drawing with the next part to click lit, and the hint in words."""
    actions = drawing.actions.items()
    direct = (key for key, does in actions if isinstance(does, Go) and does.position == hint.after)
    key = next(iter(hint.clicks.keys or direct), None)
    if key is not None and key in drawing.actions:
        words = paragraph(f"{hint.words} {hint.clicks.words}", "Hint.")
        return marked(drawing, key, "lit"), panel("plain", words)
    button = marked(buttons({"hinted": ("make this move", Go(hint.after))}), "hinted", "lit")
    return drawing, panel("plain", paragraph(hint.words, "Hint."), button)

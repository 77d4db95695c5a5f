"""A game in progress: its board, whose move it is, and any hint, analysis or review."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nimlib.games.draws import outcome_of
from nimlib.games.match import Match, best_move
from nimlib.games.memory import question
from nimlib.games.nim import Nim
from nimlib.games.sides import SIDES
from nimlib.games.theorems import plays_as
from nimlib.views.analysis import analysis_panel, analysis_table
from nimlib.views.boards.base import Board, Clicks, Go, Scene
from nimlib.views.boards.heaps import HeapBoard
from nimlib.views.canvas import narrow
from nimlib.views.figure import (
    Figure,
    buttons,
    error_panel,
    panel,
    paragraph,
    stack,
    with_attribute,
)
from nimlib.views.review import review
from nimlib.views.stage import board_area, message_area, staged

_REPEATED = panel("plain", paragraph("This position has come up before. Play on if you like."))


class Hint(NamedTuple):
    """A move that the coach suggests."""

    after: Any
    """The position that the move leads to."""
    words: str
    clicks: Clicks
    """The clicks that the player still has to make to play the move."""

    def after_click(self, key: str) -> "Hint | None":
        """Return what remains of the hint after a click, or None if the click didn't follow it."""
        keys = list(self.clicks.keys)
        if key not in keys:
            return None
        keys.remove(key)
        return self._replace(clicks=self.clicks._replace(keys=tuple(keys)))


@question("Finding a hint", on_board=True)
def hint_for(board: Board, position: Any) -> Hint:
    """Suggest the best move, and say whether it wins, draws or only delays a loss."""
    best = best_move(board.game, position)
    move = board.describe(position, best)
    words = {
        "N": f"You can win from here: {move}.",
        "D": f"You can't force a win from here, but you can hold the draw: {move}.",
        "P": f"Against perfect play, every move loses. To put up a fight, {move}.",
    }[outcome_of(board.game, position)]
    return Hint(best, words, board.clicks(position, best))


def coached_game(
    board: Board,
    match: Match,
    *,
    two_people: bool,
    bot: str,
    trouble: Figure | None,
    notes: Figure | None,
    picked: Any,
    hint: Hint | None,
    analysis: bool,
    can_type: bool,
    reviewing: bool,
) -> Figure:
    """Draw a game in progress, with the coach's comments.

    - `two_people` is false when one person is playing the computer.
    - `bot` is the name of the function that plays for the computer, or "" if there isn't one.
    - `trouble` says why that function couldn't move, and is shown in place of whose turn it is.
    - `notes` is anything else to show about that function's move.
    - `picked` is the part of a move that has been clicked so far.
    - `hint` is a hint to show, and `analysis` adds who wins and why.
    - `can_type` says that there's a box for typing the moves that can't be clicked.
    - `reviewing` adds a review at the end. Without it, the coach gives nothing away unasked.
    """
    in_progress = match.winner is None
    computers_turn = in_progress and not two_people and match.turn == 1
    clickable = in_progress and not computers_turn
    scene = Scene(match.positions, clickable, picked, analysis, computers_turn)
    drawing = _draw(board, scene)
    advice = table = comment = None
    if hint:
        drawing, advice = _show_hint(drawing, hint)
    names = _player_names(board, two_people, bot or "The computer")
    people = (0, 1) if two_people else (0,)
    try:
        if analysis:
            table = analysis_table(board, match.position)
        if analysis and in_progress:
            comment = analysis_panel(board, match.position)
        elif not in_progress and reviewing and len(match.positions) > 1:
            comment = _review(board, match, names, people)
        if in_progress and match.repeats:
            repetition = _repetition(board, match, names, people) if reviewing else _REPEATED
            comment = stack(repetition, comment)
    except Exception as error:  # two people can play a game that cannot be analysed
        comment = error_panel(error)
    if narrow.get():  # there's no room beside the board, and the message should stay near it
        table, comment = None, stack(table, comment)
    below = stack(board.warning(scene), advice, comment, notes)
    message = trouble or _status(board, match, names, two_people, bool(picked), can_type)
    won = match.winner in people and len(match.positions) > 1
    message = message_area(message, "won" if won else "plain")
    return staged(board_area(drawing, table), message, below=below)


def _player_names(board: Board, two_people: bool, computer: str) -> list[str]:
    if two_people:
        return list(SIDES) if board.sided else ["Player 1", "Player 2"]
    return ["You (Left)", f"{computer} (Right)"] if board.sided else ["You", computer]


@question("Drawing the board", on_board=True)
def _draw(board: Board, scene: Scene) -> Figure:
    return board.draw(scene)


_review = question("The review", on_board=True)(review)


@question("The review", on_board=True)
def _repetition(board: Board, match: Match, names: list[str], people: Sequence[int]) -> Figure:
    """Comment on a repeated position. A drawn game never ends, so this is when it's reviewed."""
    if outcome_of(board.game, match.position) != "D":
        words = "This position has come up before, but it isn't a draw: one side can force a win."
        return panel("plain", paragraph(words))
    words = (
        "This position has come up before, and neither side can force a win. Play on if you like."
    )
    return stack(panel("plain", paragraph(words, "A draw.")), review(board, match, names, people))


@question("Describing the move", on_board=True)
def _status(
    board: Board, match: Match, names: list[str], two_people: bool, half_made: bool, can_type: bool
) -> Figure:
    """Say what the last move was, and then who has won or whose turn it is.

    While a move is `half_made`, help with finishing it takes the place of the last move.
    """
    moves = len(match.positions) - 1
    you_lost = not two_people and match.winner == 1
    last_move = ""
    if moves and not half_made:
        mover = match.mover(moves)
        subject = "It" if you_lost and mover == 1 else names[mover]  # the lead has just named it
        last_move = f"{board.recount(subject, *match.positions[-2:])}."

    if match.winner is not None:
        if you_lost:
            lead = f"{names[1]} wins this time."
        else:
            lead = f"{names[match.winner]} wins!" if two_people else "You win!"
        words = f"{last_move} {_why_it_ended(board, match)}".strip()
        return panel("bad" if you_lost else "good", paragraph(words, lead))

    your_turn = not two_people and match.turn == 0
    if two_people:
        lead = f"{names[match.turn]}'s turn."
    elif your_turn:
        lead = "Your move. You're playing Left." if board.sided else "Your move."
    else:
        lead = f"{names[1]} is thinking…"
    sentences = [last_move, board.rule]
    if (moves < 2 or half_made) and (two_people or your_turn):
        sentences.append(board.help_from(match.positions[0]))
        if can_type:
            sentences.append("For a move that you can't click, type the new sizes in “Move to”.")
    if moves < 2 or match.game.misere:
        sentences.append(_how_to_win(board))
    return panel("plain", paragraph(" ".join(filter(None, sentences)), lead))


def _has_a_last_stone(board: Board) -> bool:
    """Is this Nim, shown as stones? In other games, play may end with stones still there."""
    return isinstance(board, HeapBoard) and plays_as(board.game, Nim)


def _how_to_win(board: Board) -> str:
    if board.game.misere:
        if _has_a_last_stone(board):
            return "Whoever takes the last stone loses."
        return "Whoever makes the last move loses."
    if _has_a_last_stone(board):
        return "Whoever takes the last stone wins."
    return "Whoever makes the last move wins."


def _why_it_ended(board: Board, match: Match) -> str:
    if board.sided:
        return f"{match.position.side} can't move."
    if _has_a_last_stone(board) and len(match.positions) > 1:  # the last move speaks for itself
        return _how_to_win(board) if match.game.misere else ""
    if match.game.misere:
        return "There are no moves left, and whoever makes the last move loses."
    return "There are no moves left."


def _show_hint(drawing: Figure, hint: Hint) -> tuple[Figure, Figure]:
    """Return the drawing with the next part to click highlighted, and the hint in words."""
    key = _next_click(drawing, hint)
    if key is not None and key in drawing.actions:
        words = paragraph(f"{hint.words} {hint.clicks.words}", "Hint.")
        return with_attribute(drawing, key, "lit"), panel("plain", words)
    # The board has nothing to click for this move, so we offer a button instead.
    button = with_attribute(
        buttons({"hinted": ("play this move", Go(hint.after))}), "hinted", "lit"
    )
    return drawing, panel("plain", paragraph(hint.words, "Hint."), button)


def _next_click(drawing: Figure, hint: Hint) -> str | None:
    if hint.clicks.keys:
        return hint.clicks.keys[0]
    for key, action in drawing.actions.items():
        if isinstance(action, Go) and action.position == hint.after:
            return key
    return None

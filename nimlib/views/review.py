"""The review of a game that is finished or drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from nimlib.games.match import Match, Slip
from nimlib.views.boards.base import Board, Scene
from nimlib.views.canvas import narrow
from nimlib.views.figure import Figure, count, panel, paragraph, stack, text
from nimlib.views.galleries import gallery

_MOST_MOVES = 40


class _SlipWords(NamedTuple):
    """What the review says about one kind of mistake."""

    opening: str
    in_the_list: str
    better: str
    caption: str


_SLIPS = {
    "win": _SlipWords(
        opening="A win slipped away on move {number}.",
        in_the_list="A win slipped away here.",
        better="A winning move was to {move}.",
        caption="✓ a winning move",
    ),
    "draw": _SlipWords(
        opening="A draw slipped away on move {number}.",
        in_the_list="A draw slipped away here.",
        better="The way to hold the draw was to {move}.",
        caption="✓ a drawing move",
    ),
}


def review(board: Board, match: Match, names: Sequence[str], people: Sequence[int]) -> Figure:
    """Review a game: list its moves, and draw the last mistake that a person made.

    `names` are the players' names, and `people` says which of players 0 and 1 are human.
    """
    slips = {slip.number: slip for slip in match.slips()}
    record = _move_list(board, match, names, slips)
    human_slips = [slip for slip in slips.values() if match.mover(slip.number) in people]
    if human_slips:
        return stack(_turning_point(board, match, human_slips[-1], names), record)
    if match.winner is not None and match.winner not in people:
        summary = (
            "You didn't miss a thing. Against perfect play, this game was lost before your first "
            "move. Open Settings, and try changing who goes first."
        )
    elif len(people) == 1 and match.winner is not None:
        summary = "Well played. You never let a win slip away."
    elif len(people) == 1:
        summary = "You haven't let a win slip away."
    elif match.winner is None:
        summary = "Neither player has let a win slip away."
    else:
        summary = "Well played. The winner never let a win slip away."
    return stack(panel("plain", paragraph(summary, "Review.")), record)


def _move_list(board: Board, match: Match, names: Sequence[str], slips: dict[int, Slip]) -> Figure:
    """List the moves with the mistakes marked. In a long game, list only the mistakes."""
    moves = len(match.positions) - 1
    lines = []
    for n in range(1, moves + 1):
        if moves > _MOST_MOVES and n not in slips:
            continue
        before = match.positions[n - 1]
        line = text(f"{board.recount(names[match.mover(n)], before, match.positions[n])}.")
        if n in slips:
            words = _SLIPS[match.thrown_away(slips[n])]
            better = words.better.format(move=board.describe(before, slips[n].better))
            line = f"<b>{line} ✗ {text(words.in_the_list)}</b> {text(better)}"
        lines.append(f'<li value="{n}">{line}</li>')
    return Figure(
        f"<details><summary>All the moves</summary><ol>{''.join(lines)}</ol></details>",
        f"{count(moves, 'move')}, with {count(len(slips), 'mistake')}",
    )


def _turning_point(board: Board, match: Match, slip: Slip, names: Sequence[str]) -> Figure:
    """Draw a mistake next to the move that should have been played."""
    history = match.positions[: slip.number]
    before, played = history[-1], match.positions[slip.number]
    said = _SLIPS[match.thrown_away(slip)]
    sentences = [
        said.opening.format(number=slip.number),
        f"{board.recount(names[match.mover(slip.number)], before, played)}.",
        said.better.format(move=board.describe(before, slip.better)),
    ]
    words = " ".join(sentences)
    pictures = {
        "✗ the move played": board.draw(Scene((*history, played))),
        said.caption: board.draw(Scene((*history, slip.better))),
    }
    if narrow.get():  # the pictures need the panel's margins too, and go one below the other
        titled = (stack(paragraph("", title), picture) for title, picture in pictures.items())
        return stack(panel("plain", paragraph(words, "Review.")), *titled)
    return panel("plain", paragraph(words, "Review."), gallery(pictures))

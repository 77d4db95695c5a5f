"""The review of a game that is finished or drawn."""

from collections.abc import Sequence

from nimlib.games.match import Match, Slip
from nimlib.views.boards.base import Board, Scene
from nimlib.views.canvas import narrow
from nimlib.views.figure import Figure, panel, paragraph, stack, text
from nimlib.views.galleries import gallery

_MOST_MOVES = 40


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
            "You threw nothing away: against best play this game was lost before your first move. "
            "Try letting the other side start."
        )
    elif len(people) == 1:
        summary = "No move of yours threw away a win."
    elif match.winner is None:
        summary = "No move threw away a win."
    else:
        summary = "No move by the winner threw away a win."
    return stack(panel("plain", paragraph(summary, "Review.")), record)


def _move_list(board: Board, match: Match, names: Sequence[str], slips: dict[int, Slip]) -> Figure:
    """List the moves with the mistakes marked. In a long game, list only the mistakes."""
    moves = len(match.positions) - 1
    lines = []
    for n in range(1, moves + 1):
        if moves > _MOST_MOVES and n not in slips:
            continue
        before = match.positions[n - 1]
        line = text(f"{names[match.mover(n)]}: {board.describe(before, match.positions[n])}.")
        if n in slips:
            better = text(board.describe(before, slips[n].better))
            had = match.thrown_away(slips[n])
            line = f"<b>{line} ✗ This threw away the {had}.</b> To keep it: {better}."
        lines.append(f'<li value="{n}">{line}</li>')
    lost = sorted({match.thrown_away(slip) for slip in slips.values()}, reverse=True)
    thrown = " or a ".join(lost) or "win"
    return Figure(
        f"<details><summary>All the moves</summary><ol>{''.join(lines)}</ol></details>",
        f"{moves} moves, {len(slips)} of which threw away a {thrown}",
    )


def _turning_point(board: Board, match: Match, slip: Slip, names: Sequence[str]) -> Figure:
    """Draw a mistake next to the move that should have been played."""
    history = match.positions[: slip.number]
    before, played = history[-1], match.positions[slip.number]
    had = match.thrown_away(slip)
    kind = "winning" if had == "win" else "drawing"
    words = (
        f"Move {slip.number} threw away a {had}. {names[match.mover(slip.number)]} chose "
        f"to {board.describe(before, played)}. The way to keep it was to "
        f"{board.describe(before, slip.better)}."
    )
    pictures = {
        "✗ as played": board.draw(Scene((*history, played))),
        f"✓ the {kind} move": board.draw(Scene((*history, slip.better))),
    }
    if narrow.get():  # the pictures need the panel's margins too, and go one below the other
        titled = (stack(paragraph("", title), picture) for title, picture in pictures.items())
        return stack(panel("plain", paragraph(words, "Review.")), *titled)
    return panel("plain", paragraph(words, "Review."), gallery(pictures))

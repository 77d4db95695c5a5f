"""The review of a game that is finished or drawn."""

from collections.abc import Sequence

from nimlib.games.match import Match, Slip
from nimlib.views.boards.base import Board, Scene
from nimlib.views.canvas import narrow
from nimlib.views.figure import Figure, panel, paragraph, stack, text
from nimlib.views.galleries import gallery

_MOST_MOVES = 40


def review(board: Board, match: Match, names: Sequence[str], students: Sequence[int]) -> Figure:
    """Every move, with the slips marked; and, drawn, the last slip by one of the `students`."""
    slips = {slip.number: slip for slip in match.slips()}
    own = [slip for slip in slips.values() if match.mover(slip.number) in students]
    numbers = range(1, len(match.positions))
    lines = []
    for n in (n for n in numbers if n in slips or len(numbers) <= _MOST_MOVES):
        before = match.positions[n - 1]
        line = text(f"{names[match.mover(n)]}: {board.describe(before, match.positions[n])}.")
        if n in slips:
            better = text(board.describe(before, slips[n].better))
            had = match.thrown_away(slips[n])
            line = f"<b>{line} ✗ This threw away the {had}.</b> To keep it: {better}."
        lines.append(f'<li value="{n}">{line}</li>')
    thrown = (
        " or a ".join(sorted(set(map(match.thrown_away, slips.values())), reverse=True)) or "win"
    )
    record = Figure(
        f"<details><summary>All the moves</summary><ol>{''.join(lines)}</ol></details>",
        f"{len(numbers)} moves, {len(slips)} of which threw away a {thrown}",
    )
    if own:
        return stack(_turning_point(board, match, own[-1], names), record)
    if match.winner is None:
        summary = f"No move {'of yours ' * (len(students) == 1)}threw away a win."
    elif match.winner in students:
        summary = (
            f"No move {'of yours' if len(students) == 1 else 'by the winner'} threw away a win."
        )
    else:
        summary = (
            "You threw nothing away: against best play this game was lost before your first move. "
            "Try letting the other side start."
        )
    return stack(panel("plain", paragraph(summary, "Review.")), record)


def _turning_point(board: Board, match: Match, slip: Slip, names: Sequence[str]) -> Figure:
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

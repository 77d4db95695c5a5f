"""One step in filling the table of a subtraction game."""

from nimlib.games.subtraction import Subtraction
from nimlib.views.canvas import narrow
from nimlib.views.figure import Figure, listing, panel, paragraph
from nimlib.views.stage import board_area, message_area, staged
from nimlib.views.strips import ON_A_PHONE, cell_text, strip

_SHOWN = 20


def derivation(game: Subtraction, heap: int, revealed: bool, outcomes: bool) -> Figure:
    """Draw the table up to `heap`, with that heap's options, and ask for its value.

    If `revealed` is true the answer is given too. `outcomes` shows P and N instead of Grundy
    values.
    """
    values = game.sequence(heap)
    table: list[int | None] = [value != 0 for value in values] if outcomes else list(values)
    options = game.cuts(heap)
    shown = ON_A_PHONE if narrow.get() else _SHOWN
    first = max(0, min([heap - shown + 1, *options]))
    cells = table[first : heap + 1] if revealed else table[first:heap]
    cells += [None] * (max(shown, heap + 1 - first) - len(cells))
    if not options:
        question = "There is no move."
    else:
        found = listing((cell_text(table[n]) for n in options), 20)
        if outcomes:
            kind = "marked"
        elif len(options) > 1:
            kind = "with the values"
        else:
            kind = "with the value"
        question = f"It can move to {listing(options, 20)}, {kind} {found}."
    if not revealed:
        answer = "So is it P or N?" if outcomes else "What is the mex?"
    elif outcomes:
        answer = "Some option is P, so it is N." if table[heap] else "No option is P, so it is P."
    else:
        reached = ", ".join(map(str, sorted({values[n] for n in options})))
        answer = f"So g({heap}) = mex{{{reached}}} = {values[heap]}."
    words = panel(
        "good" if revealed else "plain", paragraph(f"{question} {answer}", f"Heap {heap}.")
    )
    return staged(board_area(strip(cells, heap - first, game.moves, first)), message_area(words))

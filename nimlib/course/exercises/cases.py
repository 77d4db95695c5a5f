"""Inputs, pictures and verdicts that many exercises share."""

from itertools import product
from typing import Any

from nimlib import ImpartialGame, LimitError, Nim
from nimlib.checking.forms import NUMBERS, Form
from nimlib.games.heaps import CuttingGame
from nimlib.validation import Heaps
from nimlib.views.analysis import analysis_panel, analysis_table
from nimlib.views.boards.base import Scene
from nimlib.views.boards.registry import set_up
from nimlib.views.figure import Figure, count, number, quoted, remark, stack
from nimlib.views.galleries import side_by_side

MOVE_SETS = [(1,), (2,), (1, 2), (2, 1), (3, 2), (1, 4), (4, 1), (1, 3, 4), (5, 2, 3), (4, 7, 2, 2)]


def all_heaps(most: int = 4, size: int = 4) -> list[Heaps]:
    """Every position of 1 to `most` heaps, none above `size`, with the fewest stones first.

    Among equals, those with no empty heap come first: they make the clearest examples.
    """
    found = (heaps for n in range(1, most + 1) for heaps in product(range(size + 1), repeat=n))
    return sorted(found, key=lambda heaps: (sum(heaps) + heaps.count(0), len(heaps), heaps))


def small_heaps() -> list[tuple[Heaps]]:
    return [(heaps,) for heaps in all_heaps()]


def small_heaps_or_none() -> list[tuple[Heaps]]:
    """Only for an exercise whose statement says that there may be no heaps."""
    return [((),), *small_heaps()]


def picture(game: Any, position: Any = None, board: str | None = None) -> Figure | None:
    """The position drawn next to its xor table, or None if it is too large to draw."""
    try:
        chosen, position = set_up(game, position, board)
        return side_by_side(chosen.draw(Scene((position,))), analysis_table(chosen, position))
    except LimitError:
        return None


def analysed(game: Any, position: Any = None) -> Figure | None:
    """The picture, with who wins and why."""
    drawn = picture(game, position)
    return drawn and stack(drawn, analysis_panel(*set_up(game, position)))


def searched(game: ImpartialGame, position: Any) -> Figure:
    """Say why a small position is won or lost, without giving away the game's rule."""
    if moves := game.winning_moves(position):
        return remark(f"Search finds a winning move, to {quoted(moves[0])}.")
    if game.is_over(position):
        return remark("There is no move, so the player to move loses.")
    return remark("Search shows that every move leaves the opponent a win.")


def who(wins: bool) -> str:
    """Who wins, in words."""
    return f"the player to move {'wins' if wins else 'loses'}"


def move_fault(game: ImpartialGame, before: Heaps, after: Heaps | None) -> str | None:
    """What is wrong with `after` as a winning move, where None says that there is none."""
    if after is None:
        if game.first_wins(before) and not game.is_over(before):
            return "That says there is no winning move, but there is one. (Is a `return` missing?)"
        return None
    if not game.is_move(before, after):
        if after == before:
            return "That is no move: nothing has changed."
        words = f"No single move leads from {quoted(before)} to {quoted(after)}."
        if game.is_move(before, after[::-1]):
            words += " Mind the order of the numbers."
        return words
    if not game.first_wins(after):
        return None
    if game.is_over(after):
        return "That move is legal, but it is the last move, which loses."
    # The opponent's way to win is often to finish the move that was asked for.
    answers = list(map(_stones, game.winning_moves(before)))
    for reply in game.winning_moves(after):
        if _stones(reply) not in answers:
            return f"That move is legal, but then your opponent wins by moving to {quoted(reply)}."
    return "That move is legal, but then your opponent wins. Look for their reply."


def _stones(heaps: Heaps) -> list[int]:
    """The sizes of the heaps that aren't empty, in order."""
    return sorted(filter(None, heaps))


def heap_move_fault(game: ImpartialGame, before: Heaps, after: Heaps | None) -> str | None:
    """As `move_fault`, for games in which each heap keeps its place."""
    if after is not None and len(after) != len(before):
        return f"Give {count(len(before), 'size')}, in order, with 0 for a heap that is empty."
    fault = move_fault(game, before, after)
    if fault and after and isinstance(game, CuttingGame) and not game.is_move(before, after):
        return f"{fault} {_broken_rule(before, after)}".strip()
    return fault


def _broken_rule(before: Heaps, after: Heaps) -> str:
    changed = [(old, new) for old, new in zip(before, after) if old != new]
    if not changed:
        return ""
    if len(changed) > 1:
        return "A move changes one heap, and the others keep their sizes and their places."
    old, new = changed[0]
    if new > old:
        return f"The heap of {number(old)} has grown, but stones can only be taken away."
    return f"Taking {count(old - new, 'stone')} is not allowed in this game."


def option_of(start: Heaps) -> Form:
    """The form for the heaps after a move from `start`. It ignores their order, and empty heaps."""

    def read(value: Any) -> Heaps:
        given: Heaps = NUMBERS.read(value)
        options = list(Nim().options(start))
        if given in options:
            return given
        return next((option for option in options if _stones(option) == _stones(given)), given)

    return Form(NUMBERS.wanted, read)

"""Who wins a position, why, and how."""

from contextlib import suppress
from typing import Any

from nimlib.games.draws import drawn_cycle, has_cycled, outcome_of, ranked_options
from nimlib.games.memory import question
from nimlib.games.nim import Nim
from nimlib.games.nimbers import nim_sum
from nimlib.games.search import CycleError
from nimlib.games.sides import Turn
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.staircase import Staircase
from nimlib.games.theorems import plays_as
from nimlib.games.wythoff import Wythoff, times_phi
from nimlib.validation import Heaps
from nimlib.views.boards.base import Board, Go
from nimlib.views.boards.compound import SumBoard
from nimlib.views.boards.heaps import Edit, HeapBoard
from nimlib.views.figure import Figure, buttons, count, number, panel, paragraph
from nimlib.views.tables import unbalanced_columns

MOST_MOVES = 24
_MOST_NAMES = 7


@question("The analysis", on_board=True)
def verdict(board: Board, position: Any, clickable: bool = False) -> Figure:
    """The winner, the reason and the winning moves. Each move's action is an `Edit` or a `Go`."""
    outcome = outcome_of(board.game, position)
    if outcome != "D" and not has_cycled(board.game):
        with suppress(CycleError):
            moves, total = _winning_moves(board, position)
            return _verdict(outcome, explain(board, position), moves, total, clickable)
    ranked = ranked_options(board.game, position)
    options = [option for option in ranked if ranked[option] == ("D" if outcome == "D" else "P")]
    moves = {board.describe(position, option): Go(option) for option in options[:MOST_MOVES]}
    why = _explain_backwards(board, position, outcome)
    return _verdict(outcome, why, moves, len(options), clickable)


def _verdict(
    outcome: str, why: str, moves: dict[str, Edit | Go], total: int, clickable: bool
) -> Figure:
    tone, lead, kind = {
        "N": ("good", "The player to move wins.", "winning"),
        "P": ("bad", "The player to move loses.", "winning"),
        "D": ("plain", "The position is a draw.", "drawing"),
    }[outcome]
    title = f"{kind.title()} move:" if total == 1 else f"{total:,} {kind} moves:"
    if total > len(moves):
        title = f"The first {len(moves)} of {title}"
    parts = {f"winning:{n}": move for n, move in enumerate(moves.items())}
    listed = buttons(parts, title) if clickable else paragraph("; ".join(moves) + ".", title)
    return panel(tone, paragraph(why, lead), listed if moves else None)


@question("The analysis", on_board=True)
def working(board: Board, position: Any) -> Figure | None:
    with suppress(CycleError):  # a game that can cycle has no values
        table = board.table(position)
        return table.figure() if table else None
    return None


def explain(board: Board, position: Any) -> str:
    game = board.game
    if isinstance(position, Turn):
        value = position.position.value()
        outcome = (
            value.outcome if value.outcome in ("Left", "Right") else f"the {value.outcome} player"
        )
        turn = f", and {position.side} is to move" if board.sided else ""
        shown = repr(value) if len(repr(value)) <= 80 else "too long to show here"
        if isinstance(board, SumBoard):
            shown = board.equation(position)
        return f"The value is {shown}, a win for {outcome}{turn}."
    if game.is_over(position):
        return _explain_end(game)
    if plays_as(game, Nim):
        return _explain_nim(position, game.misere)
    if not game.misere and plays_as(game, Wythoff):
        gap = abs(position[0] - position[1])
        return (
            f"With a difference of {number(gap)}, the position loses only if the smaller heap is "
            f"{number(times_phi(gap))}. Here it is {number(min(position))}."
        )
    if sprague_grundy_applies(game):
        total = game.grundy(position)
        shown = board.equation(position) if isinstance(board, SumBoard) else number(total)
        parts = "odd steps" if isinstance(game, Staircase) else "Grundy values"
        return f"The nim-sum of the {parts} is {shown}{', not 0' * bool(total)}."
    if game.first_wins(position):
        return "Search finds a move that leaves the opponent lost."
    return "Search shows that every move leaves the opponent a win."


def _explain_backwards(board: Board, position: Any, outcome: str) -> str:
    game = board.game
    if outcome == "D":
        names = [*map(board.name, (cycle := drawn_cycle(game, position))[:_MOST_NAMES])]
        shown = " → ".join(names + ["…"] * (len(cycle) > _MOST_NAMES))
        return f"Neither player can force a win, and play can go round for ever: {shown}."
    if not (length := game._lengths(position)[position]):
        return _explain_end(game)
    return f"If the winner hurries and the loser delays, play lasts {count(length, 'more move')}."


def _explain_end(game: Any) -> str:
    if game.misere:
        return "No move is left, and under misère play whoever made the last move has lost."
    return "No move is left."


def _explain_nim(heaps: Heaps, misere: bool) -> str:
    total, big = nim_sum(heaps), sum(size > 1 for size in heaps)
    if misere and not big:
        ones = sum(heaps)
        return (
            f"No heap is above 1, so every move takes one stone. With {number(ones)} left, an "
            f"{'odd' if ones % 2 else 'even'} number, the last one falls to "
            f"{'the player to move' if ones % 2 else 'the opponent'}."
        )
    if misere and big == 1:
        return "Exactly one heap is above 1: cut it to leave an odd number of single stones."
    reason = f"nim-sum is {number(total)}: {unbalanced_columns(total)}."
    return f"Two or more heaps are above 1, and the {reason}" if misere else f"The {reason}"


def _winning_moves(board: Board, position: Any) -> tuple[dict[str, Edit | Go], int]:
    """The first few by their descriptions, and how many there are."""
    if isinstance(board, HeapBoard):
        cuts = board.game.winning_cuts(position)
        first = cuts[:MOST_MOVES]
        return {board.describe_cut(position, i, n): Edit(i, (n,)) for i, n in first}, len(cuts)
    options = board.game.winning_moves(position)
    return {board.describe(position, p): Go(p) for p in options[:MOST_MOVES]}, len(options)

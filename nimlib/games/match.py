"""One game between two players: its moves, the computer's choices, and a review."""

from contextlib import suppress
from fractions import Fraction
from itertools import filterfalse, islice, pairwise
from random import Random
from typing import Any, NamedTuple

from nimlib.budget import with_checkpoints
from nimlib.games.compound import Sum
from nimlib.games.draws import has_cycled, outcome_of, ranked_options
from nimlib.games.heaps import CuttingGame, apply_cut
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.search import CycleError
from nimlib.games.sides import Turn
from nimlib.games.sprague_grundy import sprague_grundy_applies
from nimlib.games.theorems import as_proved
from nimlib.validation import brief

_CANDIDATES = 24  # a lost position may have 10**18 options, so look at a few
_REPLIES = 48


class Slip(NamedTuple):
    """A move that made the mover's outcome worse. Moves are numbered from 1."""

    number: int
    better: Any


class Match(NamedTuple):
    """The positions so far. The players are 0 and 1, and `first` made the first move."""

    game: ImpartialGame
    positions: tuple[Any, ...]
    first: int = 0

    @property
    def position(self) -> Any:
        return self.positions[-1]

    @property
    def turn(self) -> int:
        return self.mover(len(self.positions))

    @property
    def winner(self) -> int | None:
        if not self.game.is_over(self.position):
            return None
        return self.turn if self.game.misere else 1 - self.turn

    @property
    def repeats(self) -> bool:
        """Has this position come up before, with the same player to move?"""
        return self.position in self.positions[-3::-2]

    def mover(self, number: int) -> int:
        return (self.first + number - 1) % 2

    def then(self, position: Any) -> "Match":
        return self._replace(positions=(*self.positions, position))

    def back(self, moves: int) -> "Match":
        """The match as it was so many moves ago, or at its start."""
        return self._replace(positions=self.positions[: max(1, len(self.positions) - moves)])

    def thrown_away(self, slip: Slip) -> str:
        """What the slip threw away: a "win" or a "draw"."""
        return "draw" if outcome_of(self.game, slip.better) == "D" else "win"

    def slips(self) -> list[Slip]:
        """Every move that threw a win or a draw away, with a move that would have kept it."""
        outcomes = [outcome_of(self.game, position) for position in self.positions]
        return [
            Slip(n, best_move(self.game, self.positions[n - 1]))
            for n, (old, new) in enumerate(pairwise(outcomes), 1)
            if old + new in ("NN", "ND", "DN")
        ]


@question("Checking the move")
def checked_move(game: ImpartialGame, before: Any, after: Any) -> Any:
    """`after` in the game's own form, or a ValueError if one move cannot reach it."""
    if not game.is_move(before, after):
        raise ValueError(f"No single move leads from {brief(before)} to {brief(after)}.")
    return game.normalize(after)


@question("Choosing a move")
def one_winning_move(game: ImpartialGame, position: Any) -> Any:
    """One of the winning moves, or None. Of many heaps, only that position is built."""
    if isinstance(game, Sum) and sprague_grundy_applies(game):
        return game.one_winning_move(position)
    if isinstance(game, CuttingGame) and as_proved(game):
        cuts = game.winning_cuts(position)
        return apply_cut(position, cuts[0]) if cuts else None
    if isinstance(position, Turn):  # each option's value is work, so stop at the first that wins
        return next(filterfalse(game.first_wins, with_checkpoints(game.options(position))), None)
    return next(iter(game.winning_moves(position)), None)


@question("Choosing a move")
def best_move(game: ImpartialGame, position: Any) -> Any:
    """A winning move if there is one; otherwise the move that is hardest to answer.

    Where play can cycle, a move to a P-position may get no nearer, so it takes the quickest win.
    """
    position = _unfinished(game, position)
    if outcome_of(game, position) != "D" and not has_cycled(game):
        with suppress(CycleError):
            return _best_without_cycles(game, position)
    return next(iter(ranked_options(game, position)))


def _best_without_cycles(game: ImpartialGame, position: Any) -> Any:
    if game.first_wins(position):
        return one_winning_move(game, position)
    candidates = _some_options(game, position, _affordable(_CANDIDATES, position))
    return min(candidates, key=lambda option: _ease(game, option))


@question("Choosing a move")
def fallible_move(game: ImpartialGame, position: Any, random: Random) -> Any:
    """The best move, except that one time in three it is a move picked blindly."""
    position = _unfinished(game, position)
    if random.random() < 1 / 3:
        return random.choice(_some_options(game, position, 200))
    return best_move(game, position)


def _unfinished(game: ImpartialGame, position: Any) -> Any:
    if game.is_over(position):
        raise ValueError(f"The game is over: there is no move from {brief(position)}.")
    return game.normalize(position)


def _ease(game: ImpartialGame, position: Any) -> tuple[Fraction, int]:
    """The share of replies that win; then, the more replies there are, the better."""
    replies = _some_options(game, position, _affordable(_REPLIES, position))
    if not replies:
        return Fraction(2), 0
    winning = sum(not game.first_wins(reply) for reply in replies)
    return Fraction(max(winning, 1), len(replies)), -len(replies)


def _affordable(most: int, position: Any) -> int:
    """Past four heaps or heads, or twenty edges, options are slower to judge: look at fewer."""
    parts = len(position) if isinstance(position, tuple) else 1
    if isinstance(position, Turn):
        parts = len(getattr(position.position, "edges", ())) // 5
    return max(most // 6, most * 4**2 // max(4, parts) ** 2)


def _some_options(game: ImpartialGame, position: Any, most: int) -> list[Any]:
    return list(islice(game.checked_options(position), most))

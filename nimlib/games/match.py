"""One game between two players: its moves, the computer's choices, and a review."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise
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

# A lost position may have 10**18 options, so the computer looks at only this many of them, and at
# this many replies to each.
_CANDIDATES = 24
_REPLIES = 48


class Slip(NamedTuple):
    """A mistake: a move that threw away a win or a draw.

    `number` says which move it was, counting from 1. `better` is where to move instead.
    """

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
        """The player who is to move."""
        return self.mover(len(self.positions))

    @property
    def winner(self) -> int | None:
        """The player who has won, or None if the game isn't over."""
        if not self.game.is_over(self.position):
            return None
        return self.turn if self.game.misere else 1 - self.turn

    @property
    def repeats(self) -> bool:
        """Has this position come up before, with the same player to move?"""
        return self.position in self.positions[-3::-2]

    def mover(self, number: int) -> int:
        """The player who makes the move with this number, counting from 1."""
        return (self.first + number - 1) % 2

    def then(self, position: Any) -> "Match":
        """The match after a move to this position."""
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
        # After a move, the outcome is the opponent's: best play goes from N to P, or from D to D.
        return [
            Slip(number, best_move(self.game, self.positions[number - 1]))
            for number, (before, after) in enumerate(pairwise(outcomes), 1)
            if (before, after) in (("N", "N"), ("N", "D"), ("D", "N"))
        ]


@question("Checking the move")
def checked_move(game: ImpartialGame, before: Any, after: Any) -> Any:
    """The position `after`, normalized. It's a ValueError if no single move leads there."""
    if not game.is_move(before, after):
        raise ValueError(f"No single move leads from {brief(before)} to {brief(after)}.")
    return game.normalize(after)


@question("Choosing a move")
def one_winning_move(game: ImpartialGame, position: Any) -> Any:
    """One of the winning moves, or None. This is often much quicker than listing them all."""
    if isinstance(game, Sum) and sprague_grundy_applies(game):
        return game.one_winning_move(position)
    if isinstance(game, CuttingGame) and as_proved(game):
        cuts = game.winning_cuts(position)
        return apply_cut(position, cuts[0]) if cuts else None
    if isinstance(position, Turn):  # each option's value is work, so stop at the first that wins
        options = with_checkpoints(game.options(position))
        return next((option for option in options if not game.first_wins(option)), None)
    return next(iter(game.winning_moves(position)), None)


@question("Choosing a move")
def best_move(game: ImpartialGame, position: Any) -> Any:
    """A winning move if there is one, and otherwise the move that is hardest to answer.

    If play can cycle, it takes the quickest win, because moving to just any P-position might go
    round in circles for ever.
    """
    position = _require_a_move(game, position)
    if outcome_of(game, position) != "D" and not has_cycled(game):
        with suppress(CycleError):
            return _best_without_cycles(game, position)
    return next(iter(ranked_options(game, position)))


def _best_without_cycles(game: ImpartialGame, position: Any) -> Any:
    if game.first_wins(position):
        return one_winning_move(game, position)
    candidates = _some_options(game, position, _how_many_to_try(_CANDIDATES, position))
    return min(candidates, key=lambda option: _ease_for_opponent(game, option))


@question("Choosing a move")
def fallible_move(game: ImpartialGame, position: Any, random: Random) -> Any:
    """The best move, except that one time in three it is a move picked blindly."""
    position = _require_a_move(game, position)
    if random.random() < 1 / 3:
        return random.choice(_some_options(game, position, 200))
    return best_move(game, position)


def _require_a_move(game: ImpartialGame, position: Any) -> Any:
    """The position, normalized. It's a ValueError if the game is already over."""
    if game.is_over(position):
        raise ValueError(f"The game is over: there is no move from {brief(position)}.")
    return game.normalize(position)


def _ease_for_opponent(game: ImpartialGame, position: Any) -> tuple[Fraction, int]:
    """A sort key: the share of replies that win. In a tie, more replies make a harder choice."""
    replies = _some_options(game, position, _how_many_to_try(_REPLIES, position))
    if not replies:
        return Fraction(2), 0  # easier than any share, because the opponent has won already
    winning = sum(not game.first_wins(reply) for reply in replies)
    # There is a winning reply, even if it isn't among those that we tried.
    return Fraction(max(winning, 1), len(replies)), -len(replies)


def _how_many_to_try(most: int, position: Any) -> int:
    """Up to `most` options, but fewer in a large position, where each takes longer to judge."""
    if isinstance(position, Turn):
        edges = getattr(position.position, "edges", ())
        size = len(edges) // 5  # five Hackenbush edges cost about as much as one heap
    elif isinstance(position, tuple):
        size = len(position)
    else:
        size = 1
    if size <= 4:
        return most
    return max(most // 6, most * 4**2 // size**2)


def _some_options(game: ImpartialGame, position: Any, most: int) -> list[Any]:
    return list(islice(game.checked_options(position), most))

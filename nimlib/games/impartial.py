"""A game is its options: everything else follows by search."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import count
from typing import Any, Self

from nimlib.budget import LimitError, limits, refusal, with_checkpoints
from nimlib.games.draws import Lengths, explored, outcome_of
from nimlib.games.memory import question, with_results
from nimlib.games.nimbers import mex
from nimlib.games.search import Steps, solve, values_of
from nimlib.games.theorems import as_proved
from nimlib.validation import Heaps, brief, hashable, whole

_THOROUGH = 10_000  # moves that a search tries even after a win, so that a small cycle is reported
_AS_A_LIST = re.compile(
    r"'(tuple|frozenset|FrozenList)' object (does|has no)|concatenate (list|tuple)"
)


class ImpartialGame(ABC):
    """Subclass this and write `options`. For misère play, add `misere = True`.

    >>> class Halving(ImpartialGame):
    ...     def options(self, n):
    ...         return {n - 1, n // 2} if n > 0 else set()
    >>> Halving().first_wins(11), Halving().winning_moves(11), Halving().grundy(11)
    (True, [10], 1)
    """

    misere = False
    _is_a_position = False  # as a partizan game is
    _backwards = False  # is working backwards the first resort, and not the last?

    def __init__(self, misere: bool | None = None) -> None:
        if hasattr(self, "misère"):
            raise ValueError("In code, write misere with no accent: misere = True.")
        if misere is not None:
            self.misere = _true_or_false(misere)

    @abstractmethod
    def options(self, position: Any) -> Iterable[Any]:
        """The positions that one move can reach."""

    @question("The search")
    def first_wins(self, position: Any) -> bool:
        """Can the player about to move force a win? Yes, if some option is lost."""
        tried = count()

        def wins(position: Any, known: Any) -> "Steps[bool]":  # quoted, or each call evaluates it
            stuck, won = True, False
            for option in _options(self, position):
                stuck = False
                won |= not (yield option)
                if next(tried) > _THOROUGH and won:
                    break
            return bool(self.misere) if stuck else won

        return bool(searched(self, [self.normalize(position)], wins, "wins")[0])

    def outcome(self, position: Any) -> str:
        """Who can force a win: "N" the player to move, "P" the other, or "D" neither, a draw.

        Unlike the other methods, it allows play to return to a position.
        """
        return outcome_of(self, position)

    @question("Listing the winning moves")
    def winning_moves(self, position: Any) -> list[Any]:
        """The options from which the opponent loses."""
        position = self.normalize(position)
        options = (
            with_checkpoints(self.checked_options(position)) if self.first_wins(position) else ()
        )
        return [option for option in dict.fromkeys(options) if not self.first_wins(option)]

    @question("The search")
    def grundy(self, position: Any) -> int:
        """The mex of the Grundy values of the options."""
        self._require_normal_play()

        def value(position: Any, known: Any) -> "Steps[int]":
            return mex((yield from values_of(_options(self, position))))

        return int(searched(self, [self.normalize(position)], value, "value")[0])

    @question("The table of values")
    def sequence(self, n: int) -> list[int]:
        """The Grundy values of the heaps 0 to n, in a game that can be played on one heap."""
        self._require_normal_play()
        n = whole(n, "The last heap of a sequence")
        if n > limits.table:
            raise refusal(f"A list of values up to heap {brief(n)} is too long", "table")
        return self._values_to(n)

    def normalize(self, position: Any) -> Any:
        """The position in this game's own form, or a ValueError."""
        return hashable(position)

    @question("Checking the move")
    def is_move(self, before: Any, after: Any) -> bool:
        return self.normalize(after) in with_checkpoints(
            self.checked_options(self.normalize(before))
        )

    @question("Listing the moves")
    def is_over(self, position: Any) -> bool:
        return not any(True for _ in self.checked_options(self.normalize(position)))

    def with_misere(self, misere: bool) -> Self:
        """The same rules, under misère or normal play."""
        twin = copy(self)
        vars(twin)["misere"] = _true_or_false(misere)
        return twin

    def checked_options(self, position: Any) -> Iterator[Any]:
        """`options`, with lists made tuples, and a clear error for each usual slip."""
        try:
            yield from _options(self, position)
        except (TypeError, AttributeError) as error:
            _explain_lists(error)
            raise

    def __repr__(self) -> str:
        arguments = self._arguments() + ["misere=True"] * bool(self.misere)
        return f"{type(self).__name__}({', '.join(arguments)})"

    def _arguments(self) -> list[str]:
        return []

    def _lengths(self, position: Any) -> Lengths:
        return explored(self, position)

    def _values_to(self, n: int) -> list[int]:
        bare = takes_one_number(self, ((size,) for size in range(n + 1)))
        return [self.grundy(size if bare else (size,)) for size in with_checkpoints(range(n + 1))]

    def _require_normal_play(self) -> None:
        if self.misere:
            raise ValueError(
                "Grundy values describe normal play only: under misère play their xor does not "
                "tell who wins. Use first_wins or winning_moves, or drop misere=True."
            )


def searched(
    game: ImpartialGame, starts: Sequence[Any], evaluate: Callable[..., Steps[Any]], kind: str
) -> list[Any]:
    """The values of `starts`, by `evaluate(position, known)`. The game remembers each `kind`."""

    def search(known: dict[Any, Any]) -> list[Any]:
        if all(start in known for start in starts):
            return [known[start] for start in starts]
        steps = partial(evaluate, known=known)
        return [solve(start, steps, known, playing=True) for start in starts]

    try:
        return with_results(game, kind, starts, search)
    except (TypeError, AttributeError) as error:
        _explain_lists(error)
        raise


def _options(game: ImpartialGame, position: Any) -> Iterator[Any]:
    forget = getattr(game.options, "cache_clear", int)  # @cache would keep a spent generator
    forget()
    options = game.options(position)
    forget()
    if isinstance(options, (str, bytes)):  # a loop would read it letter by letter
        raise ValueError(
            f"options({brief(position)}) returned the string {brief(options)}. It must return a "
            f"list of positions: write [{brief(options)}] for one option, [] for none, or "
            f"list({brief(options)}) if each letter is an option."
        )
    if not isinstance(options, Iterable):
        raise ValueError(
            f"options({brief(position)}) returned {brief(options)}. It must return or yield "
            "the positions that one move can reach: an empty list if there are none."
        )
    return map(hashable, options)


def _explain_lists(error: Exception) -> None:
    if _AS_A_LIST.search(str(error)):
        raise ValueError(
            f"The rules failed: {error}. A position must be hashable to be remembered, so it "
            "arrives as a tuple or frozenset, even if you gave a list or set. To work on a list, "
            "start with a line such as: position = list(position)"
        ) from error


def takes_one_number(game: ImpartialGame, tuples: Iterable[Heaps], sample: Heaps = (1,)) -> bool:
    """Is a position of this game a bare number, and not a tuple? A ValueError if it is neither.

    Rules such as `table.get(position, [])` accept both. Then it is a tuple if one of `tuples` has
    a move.
    """
    if as_proved(game):  # our own heap games are never asked
        raise ValueError(f"This is only for heap games, such as Nim or your own, not {game}.")
    errors = {}
    for position in 1, sample:
        try:
            game.is_over(position)
        except LimitError:
            raise
        except Exception as error:  # a learner's rules may fail in any way
            errors[position] = f"on {position} with {type(error).__name__}: {error}".rstrip(".")
    if len(errors) == 2:
        failures = "; and ".join(errors.values())
        raise ValueError(f"{game} was tried on one heap, and failed {failures}.")
    return sample in errors if errors else all(map(game.is_over, with_checkpoints(tuples)))


def _true_or_false(misere: Any) -> bool:
    if misere not in (True, False):
        raise ValueError(f"misere must be True or False, not {brief(misere)}.")
    return bool(misere)

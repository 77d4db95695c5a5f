"""A game with its theorems switched off, so that they can be checked by brute force."""

from collections.abc import Iterable
from typing import Any

from nimlib.games.impartial import ImpartialGame
from nimlib.validation import brief


class _Searched(ImpartialGame):
    """It has another game's rules, but only the methods of a plain `ImpartialGame`."""

    def __init__(self, game: ImpartialGame) -> None:
        super().__init__(game.misere)
        self.game = game
        self._summands = (game,)  # so that `memory` notices a change to that game's rules

    def options(self, position: Any) -> Iterable[Any]:
        return self.game.options(position)

    def normalize(self, position: Any) -> Any:
        return self.game.normalize(position)

    def __repr__(self) -> str:
        return f"by_search({self.game.with_misere(self.misere)!r})"


def by_search(game: ImpartialGame) -> ImpartialGame:
    """The same game, but with every answer found by searching and none by a theorem.

    Use it to check a theorem by brute force on small positions.

    >>> from nimlib import Nim
    >>> by_search(Nim()).winning_moves((3, 5, 8))
    [(3, 5, 6)]
    """
    if not isinstance(game, ImpartialGame):
        raise ValueError(f"by_search needs an impartial game, such as Nim(), not {brief(game)}.")
    return _Searched(game)

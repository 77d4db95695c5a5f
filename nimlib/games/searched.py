"""A game without its theorem, to check the theorem against."""

from collections.abc import Iterable
from typing import Any

from nimlib.games.impartial import ImpartialGame
from nimlib.validation import brief


class _Searched(ImpartialGame):
    def __init__(self, game: ImpartialGame) -> None:
        super().__init__(game.misere)
        self.game, self._summands = game, (game,)

    def options(self, position: Any) -> Iterable[Any]:
        return self.game.options(position)

    def normalize(self, position: Any) -> Any:
        return self.game.normalize(position)

    def __repr__(self) -> str:
        return f"by_search({self.game.with_misere(self.misere)!r})"


def by_search(game: ImpartialGame) -> ImpartialGame:
    """A game with the same options, whose every answer is found by search.

    >>> from nimlib import Nim
    >>> by_search(Nim()).winning_moves((3, 5, 8))
    [(3, 5, 6)]
    """
    if not isinstance(game, ImpartialGame):
        raise ValueError(f"by_search needs an impartial game, such as Nim(), not {brief(game)}.")
    return _Searched(game)

"""The games of lesson 16: Toppling Dominoes, and sums that are given by their values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from nimlib.games.partizan import ZERO, Game
from nimlib.games.partizan_rules import PartizanGame
from nimlib.games.sides import PartizanPosition
from nimlib.games.theorems import proved_for
from nimlib.validation import brief

MAY_PUSH = {"Left": "BG", "Right": "RG"}


class Toppling(PartizanGame):
    """A row of blue, red and green dominoes. One that is pushed takes all those beyond it along.

    >>> Toppling("BR").options("Left"), Toppling("BBBBRR").value()
    ([Toppling(''), Toppling('R')], {3|-1})
    """

    def moves(self, position: Any, side: str) -> list[str]:
        row = dominoes(position)
        own = (i for i, domino in enumerate(row) if domino in MAY_PUSH[side])
        return [rest for i in own for rest in (row[:i], row[i + 1 :])]


def dominoes(row: Any) -> str:
    if not isinstance(row, str) or row.strip("BRG"):
        raise ValueError(
            f"A row of dominoes is text made of B, R and G, such as 'BBR'; not {brief(row)}."
        )
    return row


@proved_for("options")
@dataclass(frozen=True, init=False, repr=False)
class Cards(PartizanPosition):
    """A sum with a card for each game. A card that becomes a number is added to the `number`.

    >>> Cards("{3|-1}", "{1|0}", 2).options("Right")
    [Cards('{1|0}', '1'), Cards('{3|-1}', '2')]
    """

    cards: tuple[Game | None, ...]
    """None stands in the place of one that has gone."""
    number: Game

    def __init__(self, *games: Any) -> None:
        values = list(map(Game.of, games))
        vars(self)["cards"] = tuple(game for game in values if game.number is None)
        vars(self)["number"] = sum((game for game in values if game.number is not None), ZERO)

    def __repr__(self) -> str:
        return f"Cards({', '.join(repr(str(g)) for g in (*filter(None, self.cards), self.number))})"

    def played(self, index: int | None, option: Game) -> Self:
        """After a move to `option` in this card, or with None in the number."""
        if index is None:
            return self._with(number=option)
        card, gain = (option, ZERO) if option.number is None else (None, option)
        cards = (*self.cards[:index], card, *self.cards[index + 1 :])
        return self._with(cards=cards, number=self.number + gain)

    def choices(self, side: str) -> Iterator[tuple[int | None, Game]]:
        """The arguments of `played` for each of this side's moves."""
        for index, game in *enumerate(self.cards), (None, self.number):
            if game is not None:
                yield from ((index, g) for g in (game.left if side == "Left" else game.right))

    def _moves(self, side: str) -> Iterator[Self]:
        return (self.played(*choice) for choice in self.choices(side))

    def _proved_value(self) -> Game:
        return sum(filter(None, self.cards), self.number)

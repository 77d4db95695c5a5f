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
    """Toppling Dominoes, played on a row of blue, red and green dominoes such as "BBRG".

    Left pushes a blue or green domino, and Right a red or green one, in either direction. It's
    removed, along with all the dominoes that it knocks over.

    >>> Toppling("BR").options("Left"), Toppling("BBBBRR").value()
    ([Toppling(''), Toppling('R')], {3|-1})
    """

    def moves(self, position: Any, side: str) -> list[str]:
        """The rows that this side can leave standing."""
        row = dominoes(position)
        rows = []
        for index, domino in enumerate(row):
            if domino in MAY_PUSH[side]:
                rows.append(row[:index])  # pushed to the right
                rows.append(row[index + 1 :])  # pushed to the left
        return rows


def dominoes(row: Any) -> str:
    """The row itself, once we've checked that it's made of the letters B, R and G."""
    if not isinstance(row, str) or row.strip("BRG"):
        raise ValueError(
            f"A row of dominoes is text made of B, R and G, such as 'BBR'; not {brief(row)}."
        )
    return row


@proved_for("options")
@dataclass(frozen=True, init=False, repr=False)
class Cards(PartizanPosition):
    """A sum of games that are given by their values, each written on a card.

    A move replaces one card by one of its options. When a card becomes a number, it's taken away
    and added to the running total, `number`.

    >>> Cards("{3|-1}", "{1|0}", 2).options("Right")
    [Cards('{1|0}', '1'), Cards('{3|-1}', '2')]
    """

    cards: tuple[Game | None, ...]
    """A card that has been taken away leaves None, so that the others keep their places."""
    number: Game

    def __init__(self, *games: Any) -> None:
        values = list(map(Game.of, games))
        vars(self)["cards"] = tuple(game for game in values if game.number is None)
        vars(self)["number"] = sum((game for game in values if game.number is not None), ZERO)

    def __repr__(self) -> str:
        games = [*self._remaining_cards(), self.number]
        return f"Cards({', '.join(repr(str(game)) for game in games)})"

    def played(self, index: int | None, option: Game) -> Self:
        """The position after moving to `option` on card `index`, or in `number` if that's None."""
        if index is None:
            return self._with(number=option)
        before, after = self.cards[:index], self.cards[index + 1 :]
        if option.number is None:
            return self._with(cards=(*before, option, *after))
        return self._with(cards=(*before, None, *after), number=self.number + option)

    def choices(self, side: str) -> Iterator[tuple[int | None, Game]]:
        """Each of this side's moves, as the (index, option) that `played` takes."""
        for index, game in [*enumerate(self.cards), (None, self.number)]:
            if game is not None:
                options = game.left if side == "Left" else game.right
                for option in options:
                    yield index, option

    def _moves(self, side: str) -> Iterator[Self]:
        return (self.played(*choice) for choice in self.choices(side))

    def _proved_value(self) -> Game:
        return sum(self._remaining_cards(), self.number)

    def _remaining_cards(self) -> list[Game]:
        return [card for card in self.cards if card is not None]

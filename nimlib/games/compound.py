"""Different games side by side. A move is made in exactly one of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Number
from typing import Any, Self

from nimlib.budget import with_checkpoints
from nimlib.games.heaps import HeapGame
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.nimbers import nim_sum
from nimlib.games.partizan import ZERO, Game
from nimlib.games.sides import PartizanPosition
from nimlib.games.splitting import SplittingGame
from nimlib.games.sprague_grundy import SumOfParts, sprague_grundy_applies
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import brief

Parts = tuple[Any, ...]


@proved_for("options")
class Sum(SumOfParts):
    """Impartial games side by side. A position holds one position for each game.

    >>> from nimlib import Domineering, Nim, Wythoff
    >>> both = Sum(Nim(), Wythoff())
    >>> both.grundy((7, (2, 4))), both.winning_moves((7, (2, 4)))
    (4, [((3,), (2, 4))])

    Partizan positions make a partizan position:

    >>> Sum(Domineering("..|.."), Domineering("..")).value()
    {0|-2}
    """

    def __new__(cls, *games: Any, **settings: Any) -> Any:
        if not (games and all(isinstance(game, PartizanPosition) for game in games)):
            return super().__new__(cls)
        if any(settings.values()) or cls.misere or cls.options is not Sum.options:
            raise ValueError("A sum of partizan positions has the usual moves, and normal play.")
        return PartizanSum(games)

    def __init__(self, *games: Any, misere: bool | None = None) -> None:
        super().__init__(misere)
        if not games:
            raise ValueError("A sum needs at least one game, as in Sum(Nim(), Wythoff()).")
        for game in games:
            _require_impartial(game)
            if game.misere and not self.misere:
                raise ValueError(
                    f"In a sum only the very last move counts, so one part such as {game} cannot "
                    "be misère by itself. For the whole sum, write Sum(..., misere=True)."
                )
        self._summands: tuple[ImpartialGame, ...] = games

    @property
    def games(self) -> tuple[ImpartialGame, ...]:
        return self._summands

    def normalize(self, position: Any) -> Parts:
        if not isinstance(position, tuple | list) or len(position) != len(self.games):
            raise ValueError(
                f"A position of {self} is a tuple with one position for each game, "
                f"{len(self.games)} in all; not {brief(position)}."
            )
        return tuple(map(_normalized, self.games, position))

    def options(self, position: Any) -> Iterator[Parts]:
        parts = self.normalize(position)
        return (
            with_part(parts, index, _normalized(game, option))
            for index, game in enumerate(self.games)
            for option in game.checked_options(parts[index])
        )

    def is_move(self, before: Any, after: Any) -> bool:
        if not as_proved(self):
            return super().is_move(before, after)
        pairs = list(zip(self.games, self.normalize(before), self.normalize(after)))
        changed = [pair for pair in pairs if pair[1] != pair[2]]
        return len(changed) < 2 and any(game.is_move(a, b) for game, a, b in changed or pairs)

    @question("Finding the values")
    def part_values(self, position: Parts) -> list[int]:
        # A theorem may know that a part is lost, and so worth 0, where values need a search.
        return [
            game.grundy(part)
            if sprague_grundy_applies(game) or game.misere or game.first_wins(part)
            else 0
            for game, part in zip(self.games, position)
        ]

    @question("The search")
    def first_wins(self, position: Any) -> bool:
        if sprague_grundy_applies(self) and len(won := self._won(self.normalize(position))) < 2:
            return bool(won)
        return super().first_wins(position)

    def one_winning_move(self, position: Any) -> Parts | None:
        """By the theorem, a move that lowers a part's value. That asks least of the parts."""
        parts = self.normalize(position)
        if len(won := self._won(parts)) == 1:
            return with_part(parts, won[0], self.games[won[0]].winning_moves(parts[won[0]])[0])
        values = self.part_values(parts)
        total = nim_sum(values)
        lowered = (index for index, value in enumerate(values) if value ^ total < value)
        moves = (move for i in lowered for move in self._moves_in(i, parts, values[i], total))
        return next(moves, None)

    def _won(self, parts: Parts) -> list[int]:
        """The parts whose value is not 0."""
        for game in self.games:
            game._require_normal_play()
        return [index for index, game in enumerate(self.games) if game.first_wins(parts[index])]

    def _moves_to_zero(self, position: Parts, total: int) -> Iterator[Parts]:
        for index, value in enumerate(self.part_values(position)):
            yield from self._moves_in(index, position, value, total)

    def _moves_in(self, index: int, parts: Parts, value: int, change: int) -> Iterator[Parts]:
        game, part = self.games[index], parts[index]
        options: Iterable[Any]
        if value == change:
            options = game.winning_moves(part)
        elif isinstance(game, SumOfParts) and sprague_grundy_applies(game):
            options = game._moves_to_zero(part, change)
        else:
            tried = with_checkpoints(game.checked_options(part))
            options = (option for option in tried if game.grundy(option) == value ^ change)
        return (with_part(parts, index, _normalized(game, option)) for option in options)

    def _arguments(self) -> list[str]:
        return list(map(repr, self.games))


@proved_for("options")
@dataclass(frozen=True, repr=False)
class PartizanSum(PartizanPosition):
    """What `Sum` makes of partizan positions."""

    parts: Parts

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"

    def _moves(self, side: str) -> Iterator[Self]:
        for index, part in enumerate(self.parts):
            for option in part._moves(side) if as_proved(part) else part.options(side):
                yield self._with(parts=with_part(self.parts, index, option))

    def _require_normal_play(self) -> None:
        super()._require_normal_play()
        for part in self.parts:
            part._require_normal_play()

    def _proved_value(self) -> Game:
        return sum((part.value() for part in self.parts), ZERO)


def with_part(parts: Parts, index: int, part: Any) -> Parts:
    return (*parts[:index], part, *parts[index + 1 :])


def _normalized(game: ImpartialGame, position: Any) -> Any:
    one_heap = isinstance(game, HeapGame | SplittingGame) and isinstance(position, Number)
    return game.normalize((position,) if one_heap else position)


def _require_impartial(game: Any) -> None:
    if isinstance(game, ImpartialGame):
        return
    advice = ""
    if isinstance(game, PartizanPosition):
        advice = " The two kinds do not mix, but a green Hackenbush stalk plays as a Nim heap."
    elif isinstance(game, type):
        advice = f" Call it first: {game.__name__}()."
    elif isinstance(game, Game):
        advice = " Values are added with +."
    elif isinstance(game, tuple | list):
        advice = " Give the games one by one, and their positions later."
    raise ValueError(
        "The parts of a sum are all games such as Nim(), or all partizan positions such as "
        f"Domineering('..|..'). {brief(game)} does not fit here.{advice}"
    )

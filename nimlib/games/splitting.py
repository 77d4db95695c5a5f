"""Games in which a move replaces one part by any number of independent parts."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from nimlib.budget import checkpoint, with_checkpoints
from nimlib.games.impartial import search_values
from nimlib.games.memory import question
from nimlib.games.search import Steps
from nimlib.games.sprague_grundy import SumOfParts, sprague_grundy_applies
from nimlib.games.theorems import proved_for
from nimlib.validation import brief, collection, hashable

Parts = tuple[Any, ...]


@proved_for("options")
class SplittingGame(SumOfParts):
    """A game in which a move breaks one part into new parts. Subclass it, and write `splits`.

    A position is a list or tuple of independent parts. Each part is solved only once, and the
    Sprague–Grundy theorem combines their values, which is much faster than searching positions.

    >>> class Lasker(SplittingGame):
    ...     def splits(self, n):
    ...         return [(keep,) for keep in range(n)] + [(a, n - a) for a in range(1, n // 2 + 1)]
    >>> Lasker().sequence(8), Lasker().winning_moves((1, 2, 3))
    ([0, 1, 2, 4, 3, 5, 6, 8, 7], [(1, 2, 1, 2)])
    """

    @abstractmethod
    def splits(self, part: Any) -> Iterable[Iterable[Any]]:
        """For each move in this part, the parts that it leaves."""

    def normalize(self, position: Any) -> Parts:
        """The position as a tuple of hashable parts."""
        if isinstance(position, str) or not isinstance(position, Iterable):
            raise ValueError(
                f"A position is a list or tuple of parts. For the one part {brief(position)}, "
                f"write [{brief(position)}]."
            )
        return tuple(map(hashable, collection(position, "a part")))

    def options(self, position: Any) -> Iterator[Parts]:
        """The positions that one move can reach. The new parts take the place of the old one."""
        parts = self.normalize(position)
        return (
            parts[:index] + pieces + parts[index + 1 :]
            for index, part in enumerate(parts)
            for pieces in self._checked_splits(part)
        )

    @question("Finding the values")
    def part_values(self, position: Any) -> list[int]:
        """The Grundy value of each part. Each part is solved once."""
        self._require_normal_play()
        return search_values(self, self.normalize(position), self._part_value, "part")

    def _part_value(self, part: Any, known: dict[Any, int]) -> "Steps[int]":
        """A part's Grundy value: the mex, over its moves, of the nim-sum of the pieces' values."""
        seen = set()
        for pieces in self._checked_splits(part):
            total = 0
            for piece in pieces:
                value = known.get(piece)  # quicker than asking the solver, if we have it already
                if value is None:
                    value = yield piece
                total ^= value
            seen.add(total)
        value = 0
        while value in seen:
            value += 1
        return value

    def _checked_splits(self, part: Any) -> Iterator[Parts]:
        """The same as `splits`, but hashable, and with clear errors for common mistakes."""
        try:
            moves = self.splits(part)
            if isinstance(moves, (str, bytes)) or not isinstance(moves, Iterable):
                raise ValueError(
                    f"splits({brief(part)}) returned {brief(moves)}. It must return or yield, for "
                    "each move, the parts that it leaves: an empty list if there is no move."
                )
            for count, pieces in enumerate(moves):
                if count % 256 == 255:
                    checkpoint()
                if type(pieces) is not tuple:
                    pieces = tuple(pieces) if type(pieces) is list else _read_move(part, pieces)
                try:
                    hash(pieces)
                except TypeError:
                    pieces = tuple(map(hashable, pieces))
                yield pieces
        except (TypeError, AttributeError) as error:
            error.add_note(
                f"This happened in splits({brief(part)}). If that is not a whole part, some "
                "brackets are missing: a position or a move with one part, such as (3, 4), is "
                "written [(3, 4)]."
            )
            raise

    def _moves_changing_value(self, position: Parts, change: int) -> Iterator[Parts]:
        for index, value in enumerate(self.part_values(position)):
            moves = list(self._checked_splits(position[index]))
            pieces = list(dict.fromkeys(piece for move in moves for piece in move))
            value_of_piece = dict(zip(pieces, self.part_values(pieces)))
            for move in with_checkpoints(moves):
                new_value = 0
                for piece in move:
                    new_value ^= value_of_piece[piece]
                if new_value == value ^ change:
                    yield position[:index] + move + position[index + 1 :]

    def _values_up_to(self, n: int) -> list[int]:
        if sprague_grundy_applies(self):
            return self.part_values(range(n + 1))
        return [self.grundy((size,)) for size in with_checkpoints(range(n + 1))]


def _read_move(part: Any, pieces: Any) -> Parts:
    if isinstance(pieces, str | bytes) or not isinstance(pieces, Iterable):
        raise ValueError(
            f"splits({brief(part)}) gave the move {brief(pieces)}. Each move is a list or tuple of "
            f"the parts that it leaves: write [{brief(pieces)}] for one part, and [] for none."
        )
    return collection(pieces, "a part")

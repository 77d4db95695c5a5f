"""What the games played with heaps have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nimlib.budget import limits, refusal, with_checkpoints
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.sprague_grundy import SumOfParts, sprague_grundy_applies
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import Heaps, heap_sizes, whole

Cut = tuple[int, int]
"""A move that resizes one heap: the heap's index, and the size that is left."""


class HeapGame(SumOfParts):
    """A position is a sequence of heap sizes, and a move changes one heap."""

    def normalize(self, position: Any) -> Heaps:
        """The heap sizes as a tuple. Anything but whole numbers, 0 or more, raises a ValueError."""
        return heap_sizes(position)

    def period(self) -> tuple[int, int]:
        """The preperiod and period of the nim-sequence, if a theorem can prove them."""
        raise ValueError(
            f"{type(self).__name__} has options of its own, so no theorem here proves a period "
            "for it. sequence(n) gives its values."
        )


class CuttingGame(HeapGame):
    """A move shrinks one heap in place, so heaps keep their order and may be empty."""

    @abstractmethod
    def cuts(self, size: int) -> Iterable[int]:
        """The sizes that one move can reduce a heap to, largest first."""

    def options(self, position: Any) -> Iterator[Heaps]:
        """The positions that one move can reach. Use `list` to see them all.

        >>> from nimlib import Nim
        >>> list(Nim().options((1, 2)))
        [(0, 2), (1, 1), (1, 0)]
        """
        heaps = self.normalize(position)
        return (
            apply_cut(heaps, (index, new_size))
            for index, size in enumerate(heaps)
            for new_size in self.cuts(size)
        )

    @question("Checking the move")
    def is_move(self, before: Any, after: Any) -> bool:
        """Does a single legal move lead from the position `before` to the position `after`?"""
        if not as_proved(self):
            return super().is_move(before, after)
        before, after = self.normalize(before), self.normalize(after)
        if not _changes_one_heap(before, after):
            return False
        index, new_size = find_cut(before, after)
        return new_size in self.cuts(before[index])

    @question("Listing the winning moves")
    def winning_cuts(self, position: Any) -> list[Cut]:
        """The winning moves, each as (index of the heap, size to leave).

        With many heaps this is much faster than `winning_moves`, which builds whole positions.
        """
        heaps = self.normalize(position)
        if not sprague_grundy_applies(self):
            moves = super().winning_moves(heaps)
            if not all(_changes_one_heap(heaps, after) for after in moves):
                raise ValueError("A winning move here is not a cut of one heap: use winning_moves.")
            return [find_cut(heaps, after) for after in moves]
        return self._cuts_changing_value(heaps, self.grundy(heaps))

    def _cuts_changing_value(self, heaps: Heaps, change: int) -> list[Cut]:
        values = self.part_values(heaps)
        cuts = []
        for index, size in with_checkpoints(enumerate(heaps)):
            wanted = values[index] ^ change
            new_sizes = tuple(self.cuts(size))
            for new_size, value in zip(new_sizes, self.part_values(new_sizes)):
                if value == wanted:
                    cuts.append((index, new_size))
        return cuts

    def _moves_changing_value(self, position: Heaps, change: int) -> list[Heaps]:
        return after_cuts(position, self._cuts_changing_value(position, change))


@proved_for("options", "cuts")
class SeveralHeaps(CuttingGame):
    """A game whose position is one number, played on any number of heaps."""

    def __init__(self, game: ImpartialGame) -> None:
        super().__init__(game.misere)
        self.game = game
        self._summands = (game,)  # so that `memory` notices a change to that game's rules

    def cuts(self, size: int) -> list[int]:
        what = f"Each option of the heap {size}"
        return list(
            dict.fromkeys(whole(n, what) for n in with_checkpoints(self.game.checked_options(size)))
        )

    def part_values(self, position: Heaps) -> list[int]:
        return [self.game.grundy(size) for size in position]

    def __repr__(self) -> str:
        return repr(self.game)


def _changes_one_heap(before: Heaps, after: Heaps) -> bool:
    return len(before) == len(after) and sum(old != new for old, new in zip(before, after)) == 1


def apply_cut(heaps: Heaps, cut: Cut) -> Heaps:
    """The position after one cut."""
    index, new_size = cut
    return heaps[:index] + (new_size,) + heaps[index + 1 :]


def after_cuts(heaps: Heaps, cuts: list[Cut]) -> list[Heaps]:
    """The position that each of these cuts would leave."""
    bytes_needed = 8 * len(heaps) * len(cuts)
    if bytes_needed > limits.megabytes * 1e6:
        raise refusal(
            f"{len(cuts):,} positions of {len(heaps):,} heaps would use too much memory "
            "(winning_cuts gives the same moves without building them)",
            "megabytes",
        )
    return [apply_cut(heaps, cut) for cut in cuts]


def find_cut(before: Sequence[int], after: Sequence[int]) -> Cut:
    """The cut that leads from one position to the other. They must differ in one heap."""
    return next((index, new) for index, (old, new) in enumerate(zip(before, after)) if old != new)

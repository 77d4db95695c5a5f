"""The rules of lesson 18's games, so that they can be played before the reader solves them."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from nimlib.games.coins import CoinGame, Heads, Ruler
from nimlib.games.impartial import ImpartialGame
from nimlib.games.nimbers import nim_product
from nimlib.games.splitting import SplittingGame
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import Heaps, brief, collection, heap_sizes, wholes

Pair = tuple[int, int]
Pairs = tuple[Pair, ...]


def pairs(items: Any, what: str, least: int = 0) -> Pairs:
    """Pairs of whole numbers. `what` describes one, as in "a piece (width, height)"."""
    found = []
    for item in collection(items, what):
        if not isinstance(item, tuple | list) or len(item) != 2:
            raise ValueError(f"Expected a list in which each item is {what}: {brief(items)}.")
        first, second = wholes(item, f"A number in {what}", least)
        found.append((first, second))
    return tuple(found)


def sheets(position: Any) -> Pairs:
    """A position made of rectangles of paper, checked and returned as (width, height) pairs."""
    return pairs(position, "a piece (width, height)", least=1)


def stretches(items: Any, what: str = "a stretch (start, end)", shortest: int = 0) -> Pairs:
    """Stretches of the number line, checked and returned as (start, end) pairs."""
    found = pairs(items, what)
    for start, end in found:
        if end - start < shortest:
            raise ValueError(f"{brief((start, end))} must end after it starts.")
    return found


def cuts(piece: Pair, thinnest: int) -> Iterator[tuple[Pair, Pair]]:
    """What each cut along a grid line leaves, if neither piece is thinner than `thinnest`."""
    w, h = piece
    yield from (((a, h), (w - a, h)) for a in range(thinnest, w - thinnest + 1))
    yield from (((w, b), (w, h - b)) for b in range(thinnest, h - thinnest + 1))


class LaskersNim(SplittingGame):
    """Lasker's Nim: either take stones from one heap, or split a heap in two without taking any.

    >>> LaskersNim().sequence(8)
    [0, 1, 2, 4, 3, 5, 6, 8, 7]
    """

    def normalize(self, position: Any) -> Heaps:
        return heap_sizes(position)

    def splits(self, n: int) -> Iterator[Heaps]:
        """For each move in a heap of n stones, the heaps that it leaves."""
        yield from ((keep,) for keep in range(n))
        yield from ((a, n - a) for a in range(1, n))


class SafeCuts(SplittingGame):
    """Cut a piece of paper in two, but never so as to leave a side of 1."""

    def normalize(self, position: Any) -> Pairs:
        return sheets(position)

    def splits(self, piece: Pair) -> Iterator[tuple[Pair, Pair]]:
        return cuts(piece, 2)


@proved_for("options")
class PaperGame(ImpartialGame):
    """Cut a piece of squared paper in two along a grid line. Whoever cuts out a 1 × 1 square wins.

    A position lists the pieces, each as (width, height).

    >>> PaperGame().first_wins([(2, 2)]), PaperGame().first_wins([(4, 2)])
    (False, True)
    """

    def __init__(self, misere: bool | None = None) -> None:
        super().__init__(misere)
        self._safe = SafeCuts()

    def normalize(self, position: Any) -> Pairs:
        return sheets(position)

    def options(self, position: Any) -> Iterator[Pairs]:
        """The positions that one cut can reach.

        Cuts in a strip of width 1 come first, so that the computer takes a win as soon as it can.
        """
        pieces = self.normalize(position)
        if (1, 1) in pieces:  # the game is over
            return
        for index in sorted(range(len(pieces)), key=lambda index: min(pieces[index]) > 1):
            for two_pieces in cuts(pieces[index], 1):
                yield pieces[:index] + two_pieces + pieces[index + 1 :]

    def first_wins(self, position: Any) -> bool:
        """Can the player to move force a win?

        A strip of width 1 wins at once. So nobody wants to leave one, and until someone has to,
        the players are playing `SafeCuts`.
        """
        if self.misere or not as_proved(self):
            return super().first_wins(position)
        pieces = self.normalize(position)
        if any(1 in piece for piece in pieces):
            return (1, 1) not in pieces
        return self._safe.first_wins(pieces)


class IntervalGame(SplittingGame):
    """Players take turns to choose one of `intervals` that overlaps none of those chosen before.

    A position lists the stretches that are still free, each as (start, end).

    >>> IntervalGame([(0, 2), (1, 3), (2, 4)]).winning_moves([(0, 4)])
    [((0, 1), (3, 4))]
    """

    def __init__(self, intervals: Iterable[Pair], misere: bool | None = None) -> None:
        super().__init__(misere)
        self.intervals = stretches(intervals, "an interval (start, end)", shortest=1)

    def normalize(self, position: Any) -> Pairs:
        return stretches(position)

    def splits(self, stretch: Pair) -> list[tuple[Pair, Pair]]:
        """For each interval that fits in this stretch, the free stretches on either side of it."""
        start, end = stretch
        return [((start, a), (b, end)) for a, b in self.intervals if start <= a and b <= end]


@proved_for("options", "turns", "most_coins")
class Rugs(CoinGame):
    """Rugs: turn over all the coins in a rectangle whose top right corner is a head.

    A position lists the heads, each as (column, row), counting from 1.

    >>> Rugs().grundy([(2, 2)])
    3
    """

    _example_head = "(place, 2)"

    def turns(self, head: Pair) -> Iterator[list[Pair]]:
        """The coins that a move may turn: any rectangle with this head at its top right corner."""
        for columns in Ruler().turns(head[0]):
            yield from (list(product(columns, rows)) for rows in Ruler().turns(head[1]))

    def head_value(self, head: Pair) -> int:
        """By the Tartan theorem, the nim product of the Ruler values of its column and row."""
        column, row = head
        return nim_product(Ruler().head_value(column), Ruler().head_value(row))

    def _read_heads(self, position: Any) -> Heads:
        return pairs(position, "a head (column, row)", least=1)

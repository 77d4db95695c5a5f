"""Coin-turning games. Each position is the sum of its heads."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from typing import Any

from nimlib.budget import limited, with_checkpoints
from nimlib.games.nimbers import nim_product
from nimlib.games.sprague_grundy import SumOfParts
from nimlib.games.theorems import proved_for
from nimlib.validation import brief, collection, wholes

Heads = tuple[Any, ...]
Point = tuple[int, ...]


def turn_over(heads: Heads, coins: Iterable[Any]) -> Heads:
    return tuple(sorted(set(heads).symmetric_difference(coins)))


class CoinGame(SumOfParts):
    """A position is the sorted places of the heads. The last coin that a move turns is a head."""

    most_coins = 0
    """In the turtle games, how many coins one move may turn."""
    _a_head = "place"

    @abstractmethod
    def turns(self, head: Any) -> Iterable[Iterable[Any]]:
        """The sets of coins that may be turned with `head` as the last of them."""

    @abstractmethod
    def head_value(self, head: Any) -> int:
        """The Grundy value of a lone head."""

    def normalize(self, position: Any) -> Heads:
        heads = self._places(position)
        if len(set(heads)) < len(heads):
            twice = Counter(heads).most_common(1)[0][0]
            raise ValueError(f"The head at {brief(twice)} is listed twice: give each place once.")
        return tuple(sorted(heads))

    def options(self, position: Any) -> Iterator[Heads]:
        heads = self.normalize(position)
        return (turn_over(heads, coins) for head in heads for coins in self.turns(head))

    def part_values(self, position: Heads) -> list[int]:
        return [self.head_value(head) for head in position]

    def _values_to(self, n: int) -> list[int]:
        raise ValueError(
            f"sequence(n) is only for heap games, not {self}, whose positions list the heads among "
            f"some coins. For the values of lone heads, use [{self}.grundy([{self._a_head}]) for "
            f"place in range(1, {n + 1})]."
        )

    def _places(self, position: Any) -> Heads:
        return wholes(position, "The place of a head", least=1)

    def _moves_to_zero(self, position: Heads, total: int) -> Iterator[Heads]:
        for head in position:
            for coins in self._turns_worth(head, total):
                yield turn_over(position, coins)

    def _turns_worth(self, head: Any, total: int) -> Iterable[Iterable[Any]]:
        """The turns ending at `head` whose coins' values have the xor `total`."""
        for coins in with_checkpoints(self.turns(head)):
            if reduce(int.__xor__, map(self.head_value, coins)) == total:
                yield coins


@proved_for("options", "turns", "most_coins")
class TurningTurtles(CoinGame):
    """Turn a head to a tail, and at most one other coin to its left.

    >>> TurningTurtles().winning_moves((3, 5, 8))
    [(3, 5, 6)]
    """

    most_coins = 2

    def turns(self, head: int) -> Iterator[Point]:
        yield (head,)
        yield from ((other, head) for other in range(head - 1, 0, -1))

    def head_value(self, head: int) -> int:
        return head

    def _turns_worth(self, head: int, total: int) -> Iterator[Point]:
        if (other := head ^ total) < head:
            yield (other, head) if other else (head,)


@proved_for("options", "turns", "most_coins")
class MockTurtles(CoinGame):
    """Turn a head to a tail, and at most two other coins to its left.

    >>> [MockTurtles().grundy([place]) for place in range(1, 9)]
    [1, 2, 4, 7, 8, 11, 13, 14]
    """

    most_coins = 3

    def turns(self, head: int) -> Iterator[Point]:
        yield (head,)
        for middle in range(head - 1, 0, -1):
            yield middle, head
            yield from ((first, middle, head) for first in range(middle - 1, 0, -1))

    def head_value(self, head: int) -> int:
        double = 2 * (head - 1)
        return double + 1 - double.bit_count() % 2  # whichever has an odd number of binary ones

    def _turns_worth(self, head: int, total: int) -> Iterator[Point]:
        wanted = self.head_value(head) ^ total
        if wanted == 0:
            yield (head,)
        elif wanted.bit_count() % 2:  # the value of one coin, whose place is half of it, plus 1
            if wanted // 2 + 1 < head:
                yield wanted // 2 + 1, head
        else:
            for middle in with_checkpoints(range(1, head)):
                if (first := (wanted ^ self.head_value(middle)) // 2 + 1) < middle:
                    yield first, middle, head


@proved_for("options", "turns", "most_coins")
class Ruler(CoinGame):
    """Turn any run of neighbouring coins whose rightmost is a head.

    >>> [Ruler().grundy([place]) for place in range(1, 9)]
    [1, 2, 1, 4, 1, 2, 1, 8]
    """

    def turns(self, head: int) -> Iterator[range]:
        return (range(first, head + 1) for first in range(head, 0, -1))

    def head_value(self, head: int) -> int:
        return head & -head

    def _turns_worth(self, head: int, total: int) -> Iterator[Iterable[int]]:
        # The values of the places 1 to n have the xor n ^ (n >> 1). Undo that to find the start.
        wanted, before = total ^ head ^ (head >> 1), 0
        while wanted:
            before ^= wanted
            wanted >>= 1
        if before < head:
            yield with_checkpoints(range(before + 1, head + 1))


@proved_for("options", "turns", "most_coins")
class TurningCorners(CoinGame):
    """Turn the corners of a rectangle, or a box, whose farthest corner is a head.

    >>> TurningCorners().grundy([(2, 2)]), TurningCorners().grundy([(2, 2, 2)])
    (3, 1)
    """

    _a_head = "(place, 2)"

    def turns(self, head: Point) -> Iterator[list[Point]]:
        nearest = [0] * len(head)  # counted like an odometer: `product` would list huge ranges
        while all(head):
            yield corners(tuple(nearest), head)
            for axis, far in enumerate(head):
                nearest[axis] = (nearest[axis] + 1) % far
                if nearest[axis]:
                    break
            else:
                return

    def head_value(self, head: Point) -> int:
        return reduce(nim_product, head)

    def _places(self, position: Any) -> Heads:
        heads = collection(position, "the coordinates of a head")
        points = tuple(wholes(head, "A coordinate") for head in heads)
        for point in points:
            if not point or len(point) != len(points[0]):
                raise ValueError(
                    f"The head at {brief(point)} does not fit: all heads need the same number of "
                    "coordinates, and at least one."
                )
        return points


@limited("Listing the corners")
def corners(nearest: Point, farthest: Point) -> list[Point]:
    return list(with_checkpoints(product(*zip(nearest, farthest))))

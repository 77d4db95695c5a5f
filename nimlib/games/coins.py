"""Coin-turning games. A position is the sum of the games that each of its heads makes alone."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from operator import xor
from typing import Any

from nimlib.budget import limited, with_checkpoints
from nimlib.games.nimbers import nim_product
from nimlib.games.sprague_grundy import SumOfParts
from nimlib.games.theorems import proved_for
from nimlib.validation import brief, collection, wholes

Heads = tuple[Any, ...]
Point = tuple[int, ...]


def turn_over(heads: Heads, coins: Iterable[Any]) -> Heads:
    """The places of the heads after these coins have been turned over."""
    return tuple(sorted(set(heads).symmetric_difference(coins)))


class CoinGame(SumOfParts):
    """A game in which a move turns coins over, and the last of them must go from heads to tails.

    A position lists the places of the heads, in order.
    """

    most_coins = 0
    """In the turtle games, how many coins one move may turn."""
    _example_head = "place"  # how to write a head, for an error message

    @abstractmethod
    def turns(self, head: Any) -> Iterable[Iterable[Any]]:
        """The sets of coins that may be turned with `head` as the last of them."""

    @abstractmethod
    def head_value(self, head: Any) -> int:
        """The Grundy value of a lone head."""

    def normalize(self, position: Any) -> Heads:
        """The places of the heads as a sorted tuple. A repeated place raises a ValueError."""
        heads = self._read_heads(position)
        if len(set(heads)) < len(heads):
            twice = Counter(heads).most_common(1)[0][0]
            raise ValueError(f"The head at {brief(twice)} is listed twice: give each place once.")
        return tuple(sorted(heads))

    def options(self, position: Any) -> Iterator[Heads]:
        """The positions that one move can reach."""
        heads = self.normalize(position)
        return (turn_over(heads, coins) for head in heads for coins in self.turns(head))

    def part_values(self, position: Heads) -> list[int]:
        """The Grundy value that each head would have on its own."""
        return [self.head_value(head) for head in position]

    def _values_up_to(self, n: int) -> list[int]:
        raise ValueError(
            f"sequence(n) is only for heap games, not {self}, whose positions list the heads among "
            f"some coins. For the values of lone heads, use "
            f"[{self}.grundy([{self._example_head}]) for place in range(1, {n + 1})]."
        )

    def _read_heads(self, position: Any) -> Heads:
        return wholes(position, "The place of a head", least=1)

    def _moves_changing_value(self, position: Heads, change: int) -> Iterator[Heads]:
        for head in position:
            for coins in self._turns_worth(head, change):
                yield turn_over(position, coins)

    def _turns_worth(self, head: Any, change: int) -> Iterable[Iterable[Any]]:
        """The sets of coins that end at `head`, and whose values have the nim-sum `change`."""
        for coins in with_checkpoints(self.turns(head)):
            if reduce(xor, map(self.head_value, coins)) == change:
                yield coins


@proved_for("options", "turns", "most_coins")
class TurningTurtles(CoinGame):
    """Turning Turtles: turn a head to a tail, and if you like, turn one other coin to its left.

    A position lists the places of the heads, counting from 1. It's Nim in disguise.

    >>> TurningTurtles().winning_moves((3, 5, 8))
    [(3, 5, 6)]
    """

    most_coins = 2

    def turns(self, head: int) -> Iterator[Point]:
        """The coins that a move may turn: the head alone, or with any one coin to its left."""
        yield (head,)
        yield from ((other, head) for other in range(head - 1, 0, -1))

    def head_value(self, head: int) -> int:
        """A lone head at place n has the Grundy value n, like a Nim heap of n stones."""
        return head

    def _turns_worth(self, head: int, change: int) -> Iterator[Point]:
        other = head ^ change
        if other == 0:
            yield (head,)
        elif other < head:
            yield other, head


@proved_for("options", "turns", "most_coins")
class MockTurtles(CoinGame):
    """Mock Turtles: turn a head to a tail, and if you like, one or two other coins to its left.

    A position lists the places of the heads, counting from 1.

    >>> [MockTurtles().grundy([place]) for place in range(1, 9)]
    [1, 2, 4, 7, 8, 11, 13, 14]
    """

    most_coins = 3

    def turns(self, head: int) -> Iterator[Point]:
        """The coins that a move may turn: the head, with up to two coins to its left."""
        yield (head,)
        for middle in range(head - 1, 0, -1):
            yield middle, head
            yield from ((first, middle, head) for first in range(middle - 1, 0, -1))

    def head_value(self, head: int) -> int:
        """A lone head at place n is worth the nth odious number.

        That's whichever of 2n - 2 and 2n - 1 has an odd number of ones in binary.
        """
        even = 2 * (head - 1)
        return even if even.bit_count() % 2 == 1 else even + 1

    def _turns_worth(self, head: int, change: int) -> Iterator[Point]:
        # The other coins must have the nim-sum `wanted`. An odious number v is the value of the
        # coin at v // 2 + 1, and any other number takes two coins.
        wanted = self.head_value(head) ^ change
        if wanted == 0:
            yield (head,)
        elif wanted.bit_count() % 2 == 1:
            other = wanted // 2 + 1
            if other < head:
                yield other, head
        else:
            for middle in with_checkpoints(range(1, head)):
                first = (wanted ^ self.head_value(middle)) // 2 + 1
                if first < middle:
                    yield first, middle, head


@proved_for("options", "turns", "most_coins")
class Ruler(CoinGame):
    """The Ruler game: turn over any run of neighbouring coins whose rightmost coin is a head.

    A position lists the places of the heads, counting from 1.

    >>> [Ruler().grundy([place]) for place in range(1, 9)]
    [1, 2, 1, 4, 1, 2, 1, 8]
    """

    def turns(self, head: int) -> Iterator[range]:
        """The coins that a move may turn: any run that ends at this head."""
        return (range(first, head + 1) for first in range(head, 0, -1))

    def head_value(self, head: int) -> int:
        """A lone head at place n is worth the largest power of 2 that divides n."""
        return head & -head  # its lowest binary 1

    def _turns_worth(self, head: int, change: int) -> Iterator[Iterable[int]]:
        # The values of the places 1 to n have the nim-sum n ^ (n >> 1), the Gray code of n.
        # Decoding `wanted` gives the place just before the run.
        wanted, before = change ^ head ^ (head >> 1), 0
        while wanted:
            before ^= wanted
            wanted >>= 1
        if before < head:
            yield with_checkpoints(range(before + 1, head + 1))


@proved_for("options", "turns", "most_coins")
class TurningCorners(CoinGame):
    """Turning Corners: turn the four corners of a rectangle whose farthest corner is a head.

    A position lists the coordinates of the heads, counting from 0. With three or more
    coordinates, a move turns all the corners of a box.

    >>> TurningCorners().grundy([(2, 2)]), TurningCorners().grundy([(2, 2, 2)])
    (3, 1)
    """

    _example_head = "(place, 2)"

    def turns(self, head: Point) -> Iterator[list[Point]]:
        """The coins that a move may turn: the corners of any box that ends at this head."""
        if 0 in head:
            return
        # Step through the nearest corners like an odometer, since `product` would first make a
        # list of each range, and they may be huge.
        nearest = [0] * len(head)
        while True:
            yield corners(tuple(nearest), head)
            for axis, far in enumerate(head):
                nearest[axis] = (nearest[axis] + 1) % far
                if nearest[axis] != 0:
                    break
            else:  # every wheel has come back round to 0
                return

    def head_value(self, head: Point) -> int:
        """A lone head is worth the nim product of its coordinates."""
        return reduce(nim_product, head)

    def _read_heads(self, position: Any) -> Heads:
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
    """All the corners of the box that has these two opposite corners."""
    return list(with_checkpoints(product(*zip(nearest, farthest))))

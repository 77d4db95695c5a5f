"""Thermographs: where best play stops when every move is taxed.

A thermograph has two walls, each giving a score for every tax t ≥ 0. A wall is made of straight
pieces, so we store it exactly, by its corners. This module deals only with walls: `partizan` passes
in the thermographs of a game's options.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from nimlib.budget import with_checkpoints


class Wall(NamedTuple):
    corners: tuple[tuple[Fraction, Fraction], ...]
    """(tax, score), with the taxes rising from 0. It is straight from each to the next."""
    slope: int = 0
    """How fast the score changes with the tax, above the last corner."""

    def at(self, tax: Fraction) -> Fraction:
        """The score at this tax."""
        index = bisect_right(self.corners, tax, key=itemgetter(0))
        start, score = self.corners[index - 1]
        if index == len(self.corners):
            return score + self.slope * (tax - start)
        end, later = self.corners[index]
        return score + (later - score) * (tax - start) / (end - start)

    def tilted(self, slope: int) -> "Wall":
        """This wall with `slope` times the tax added to each score."""
        return Wall(tuple((t, x + slope * t) for t, x in self.corners), self.slope + slope)

    def upright_from(self, tax: Fraction) -> "Wall":
        """The same wall up to this tax, and vertical from there on."""
        below = [(t, score) for t, score in self.corners if t < tax]
        return Wall((*below, (tax, self.at(tax))))


class Thermograph(NamedTuple):
    left: Wall
    """The score when Left starts."""
    right: Wall
    temperature: Fraction
    """The least tax at which the walls meet. Above it they are one upright line, the mast."""

    @property
    def mean(self) -> Fraction:
        return self.left.corners[-1][1]


def mast(number: Fraction) -> Thermograph:
    """The thermograph of a number, or of a number plus an infinitesimal."""
    wall = Wall(((Fraction(0), number),))
    return Thermograph(wall, wall, Fraction(0))


def from_options(left: Iterable[Thermograph], right: Iterable[Thermograph]) -> Thermograph:
    """The thermograph of a game that isn't a number, from the thermographs of its options.

    Whoever moves pays the tax, and then it's the opponent who starts in the option.
    """
    high = _outermost(max, (option.right for option in left)).tilted(-1)
    low = _outermost(min, (option.left for option in right)).tilted(1)
    temperature = next(t for t in _taxes(high, low) if high.at(t) <= low.at(t))
    return Thermograph(high.upright_from(temperature), low.upright_from(temperature), temperature)


def _outermost(best: Callable[[Fraction, Fraction], Fraction], walls: Iterable[Wall]) -> Wall:
    """The best of these walls at each tax. Each ends upright, and so does the result."""

    def better(a: Wall, b: Wall) -> Wall:
        return Wall(_bends([(t, best(a.at(t), b.at(t))) for t in _taxes(a, b)]))

    return reduce(better, with_checkpoints(walls))


def _taxes(a: Wall, b: Wall) -> list[Fraction]:
    """In order, each tax at which either wall has a corner, or the two cross."""
    gaps = [(t, a.at(t) - b.at(t)) for t in sorted({t for t, _ in a.corners + b.corners})]
    taxes = [t for t, _ in gaps]
    for (start, gap), (end, later) in pairwise(gaps):
        if gap * later < 0:
            taxes.append(start + (end - start) * gap / (gap - later))
    top, gap = gaps[-1]
    if gap * (closing := b.slope - a.slope) > 0:
        taxes.append(top + gap / closing)
    return sorted(taxes)


def _bends(points: list[tuple[Fraction, Fraction]]) -> tuple[tuple[Fraction, Fraction], ...]:
    """The first point, and those at which a wall that ends upright really turns."""
    slopes = [(y - x) / (u - t) for (t, x), (u, y) in pairwise(points)] + [Fraction(0)]
    turns = (point for point, (below, above) in zip(points[1:], pairwise(slopes)) if below != above)
    return points[0], *turns

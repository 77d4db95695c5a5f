"""The layout for a graph with cycles: boxes on a grid, and arrows that bend round them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from math import sqrt
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.views.canvas import ROOM, XY, narrow
from nimlib.views.layout import PAGE, Layout, Moves
from nimlib.views.placing import Square, squares

_BEND = 22  # pixels from a straight line to the control point of the gentlest curve
_LOOP = 24
_WAYS = (0, -1), (0, 1), (-1, 0), (1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


def on_grid(moves: Moves, box: XY) -> Layout:
    """The first position is towards the top left. A graph that is too wide runs down the page."""
    index = {p: i for i, p in enumerate(moves)}
    pairs = {(index[p], index[q]) for p in moves for q in moves[p]}
    edges = {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}
    placed = squares(len(index), tuple(sorted(edges)))
    pitch = box[0] + (40 if narrow.get() else 56), box[1] + 44
    columns, rows = map(max, zip(*placed))
    if columns > rows and columns * pitch[0] + box[0] > (ROOM if narrow.get() else PAGE):
        placed = tuple((y, x) for x, y in placed)
    square = dict(zip(moves, placed))
    places = {p: (x * pitch[0], y * pitch[1]) for p, (x, y) in square.items()}
    taken = set(placed)
    arcs = [(p, q) for p in moves for q in moves[p] if q != p]
    curves: dict[tuple[Any, Any], tuple[XY, ...]] = {}
    for p, q in with_checkpoints(arcs):
        bend = _bend(square[p], square[q], (index[q], index[p]) in pairs, taken, pitch, box)
        curves[p, q] = _curve(places[p], places[q], bend, box)
    for p in (p for p in moves if p in moves[p]):
        others = [curve[1] for move, curve in curves.items() if p in move]
        tips = (curve[2] for (q, r), curve in curves.items() if q == r)
        (u, w), (wide, tall) = places[p], pitch
        others += [(x, y) for x, y in tips if abs(x - u) < 0.7 * wide and abs(y - w) < 0.7 * tall]
        curves[p, p] = _loop(places[p], others, box)
    points = [at for c in curves.values() for at in _along(c[:3]) + _along(c[-3:])]
    points += [
        (x + s * box[0] / 2, y + s * box[1] / 2) for x, y in places.values() for s in (-1, 1)
    ]
    left, top = (round(min(axis)) - 4 for axis in zip(*points))
    right, bottom = (round(max(axis)) + 4 for axis in zip(*points))
    return Layout(
        {p: (x - left, y - top) for p, (x, y) in places.items()},
        {move: tuple((x - left, y - top) for x, y in curve) for move, curve in curves.items()},
        (right - left, bottom - top),
    )


def _bend(
    a: Square, b: Square, two_way: bool, taken: Collection[Square], pitch: XY, box: XY
) -> int:
    """The least bend that passes behind fewest boxes.

    One arc of an opposite pair takes the odd bends and the other the even, unless they simply
    bend apart, so that they never share a curve.
    """
    step = b[0] - a[0], b[1] - a[1]

    def hits(bend: int) -> int:
        return sum((a[0] + x, a[1] + y) in taken for x, y in _passed(step, bend, pitch, box))

    sizes = range(2 + (a < b), 12, 2) if two_way else range(1, 12)
    return min([int(two_way), *(size * side for size in sizes for side in (1, -1))], key=hits)


@lru_cache(maxsize=8192)
def _passed(step: Square, bend: int, pitch: XY, box: XY) -> frozenset[Square]:
    """The other squares whose boxes would touch the arrow from the square (0, 0) to `step`."""
    found = set()
    end = step[0] * pitch[0], step[1] * pitch[1]
    for x, y in _along(_curve((0, 0), end, bend, box), 12 * max(map(abs, step))):
        column, row = round(x / pitch[0]), round(y / pitch[1])
        if abs(x - column * pitch[0]) < box[0] / 2 + 5 and abs(y - row * pitch[1]) < box[1] / 2 + 5:
            found.add((column, row))
    return frozenset(found - {(0, 0), step})


def _curve(a: XY, b: XY, bend: int, box: XY) -> tuple[XY, XY, XY]:
    dx, dy = _unit(b[0] - a[0], b[1] - a[1])
    via = (a[0] + b[0]) / 2 + dy * bend * _BEND, (a[1] + b[1]) / 2 - dx * bend * _BEND
    return _rim(a, via, box), via, _rim(b, via, box)


def _loop(centre: XY, others: list[XY], box: XY) -> tuple[XY, ...]:
    """From a box back to itself, on the side that is furthest from the `others`."""
    busy = [_unit((x - centre[0]) / box[0], (y - centre[1]) / box[1]) for x, y in others]
    crowding = dict.fromkeys(_WAYS, 0.5)
    for way, (x, y) in product(_WAYS, busy):
        dx, dy = _unit(*way)
        crowding[way] = max(crowding[way], round(dx * x + dy * y, 3))
    way = min(_WAYS, key=crowding.__getitem__)
    dx, dy = _unit(*way)
    reach = _LOOP - 6 * all(way)
    x, y = (
        centre[0] + way[0] * box[0] / 2 + dx * reach,
        centre[1] + way[1] * box[1] / 2 + dy * reach,
    )
    out, back = (x + 22 * dy, y - 22 * dx), (x - 22 * dy, y + 22 * dx)
    return _rim(centre, out, box), out, (x, y), back, _rim(centre, back, box)


def _unit(x: float, y: float) -> XY:
    length = sqrt(x * x + y * y)  # unlike hypot, it is rounded alike on every machine
    return x / length, y / length


def _rim(centre: XY, toward: XY, box: XY) -> XY:
    dx, dy = toward[0] - centre[0], toward[1] - centre[1]
    scale = max(abs(dx) / (box[0] / 2), abs(dy) / (box[1] / 2))
    return centre[0] + dx / scale, centre[1] + dy / scale


def _along(curve: Sequence[XY], steps: int = 12) -> list[XY]:
    """Points on a curve."""
    a, via, b = curve
    weights = ((i / steps, 1 - i / steps) for i in range(steps + 1))
    return [
        (
            s * s * a[0] + 2 * s * t * via[0] + t * t * b[0],
            s * s * a[1] + 2 * s * t * via[1] + t * t * b[1],
        )
        for t, s in weights
    ]

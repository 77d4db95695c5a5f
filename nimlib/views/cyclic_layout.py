"""The layout for a graph with cycles: boxes on a grid, and arrows that bend round them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from math import sqrt
from typing import Any

from nimlib.budget import with_checkpoints
from nimlib.views.canvas import PHONE_WIDTH, XY, narrow
from nimlib.views.layout import PAGE, Layout, Moves
from nimlib.views.placing import Square, squares

_BEND = 22  # pixels from a straight line to the control point of the gentlest curve
_LOOP = 24
_DIRECTIONS = (0, -1), (0, 1), (-1, 0), (1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


def on_grid(moves: Moves, box: XY) -> Layout:
    """Lay out a graph on a grid, with its first position towards the top left.

    `box` is the size of each position's box. A graph that is too wide runs down the page instead.
    """
    index = {p: i for i, p in enumerate(moves)}
    pairs = {(index[p], index[q]) for p in moves for q in moves[p]}
    edges = {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}
    placed = squares(len(index), tuple(sorted(edges)))
    pitch = box[0] + (40 if narrow.get() else 56), box[1] + 44
    columns, rows = map(max, zip(*placed))
    if columns > rows and columns * pitch[0] + box[0] > (PHONE_WIDTH if narrow.get() else PAGE):
        placed = tuple((y, x) for x, y in placed)
    square = dict(zip(moves, placed))
    places = {p: (x * pitch[0], y * pitch[1]) for p, (x, y) in square.items()}
    taken = set(placed)
    arcs = [(p, q) for p in moves for q in moves[p] if q != p]
    curves: dict[tuple[Any, Any], tuple[XY, ...]] = {}
    for p, q in with_checkpoints(arcs):
        bend = _bend(square[p], square[q], (index[q], index[p]) in pairs, taken, pitch, box)
        curves[p, q] = _curve(places[p], places[q], bend, box)
    for p in moves:
        if p in moves[p]:
            curves[p, p] = _loop(places[p], _obstacles(p, places[p], curves, pitch), box)
    # Crop the picture to fit everything in it, with a small margin.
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


def _obstacles(
    position: Any, centre: XY, curves: dict[tuple[Any, Any], tuple[XY, ...]], pitch: XY
) -> list[XY]:
    """Return the points that a loop should avoid: on its box's other arrows, and nearby loops."""
    points = [curve[1] for move, curve in curves.items() if position in move]
    loop_tips = [curve[2] for (start, end), curve in curves.items() if start == end]
    for x, y in loop_tips:
        if abs(x - centre[0]) < 0.7 * pitch[0] and abs(y - centre[1]) < 0.7 * pitch[1]:
            points.append((x, y))
    return points


def _bend(
    a: Square, b: Square, two_way: bool, taken: Collection[Square], pitch: XY, box: XY
) -> int:
    """Choose how far the arrow from `a` to `b` bends: as little as will miss the most boxes.

    If there's an arrow back too (`two_way`), the two must not share a curve. They either bend
    gently apart, or one of them takes an odd bend and the other an even one.
    """
    step = b[0] - a[0], b[1] - a[1]

    def hits(bend: int) -> int:
        return sum(
            (a[0] + x, a[1] + y) in taken for x, y in _squares_touched(step, bend, pitch, box)
        )

    if two_way:
        gentlest = 1
        sizes = range(3 if a < b else 2, 12, 2)
    else:
        gentlest = 0
        sizes = range(1, 12)
    return min([gentlest, *(size * side for size in sizes for side in (1, -1))], key=hits)


@lru_cache(maxsize=8192)
def _squares_touched(step: Square, bend: int, pitch: XY, box: XY) -> frozenset[Square]:
    """Return the squares whose boxes an arrow from (0, 0) to `step` would touch on its way."""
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
    """Route an arrow from a box back to itself, on the side furthest from the points `others`."""
    busy = [_unit((x - centre[0]) / box[0], (y - centre[1]) / box[1]) for x, y in others]
    crowding = dict.fromkeys(_DIRECTIONS, 0.5)
    for direction, (x, y) in product(_DIRECTIONS, busy):
        dx, dy = _unit(*direction)
        crowding[direction] = max(crowding[direction], round(dx * x + dy * y, 3))
    direction = min(_DIRECTIONS, key=crowding.__getitem__)
    dx, dy = _unit(*direction)
    is_diagonal = all(direction)
    reach = _LOOP - 6 if is_diagonal else _LOOP
    x = centre[0] + direction[0] * box[0] / 2 + dx * reach
    y = centre[1] + direction[1] * box[1] / 2 + dy * reach
    out = x + 22 * dy, y - 22 * dx
    back = x - 22 * dy, y + 22 * dx
    return _rim(centre, out, box), out, (x, y), back, _rim(centre, back, box)


def _unit(x: float, y: float) -> XY:
    length = sqrt(x * x + y * y)  # unlike hypot, it is rounded alike on every machine
    return x / length, y / length


def _rim(centre: XY, toward: XY, box: XY) -> XY:
    """Return the point where a line from a box's centre to `toward` leaves the box."""
    dx, dy = toward[0] - centre[0], toward[1] - centre[1]
    scale = max(abs(dx) / (box[0] / 2), abs(dy) / (box[1] / 2))
    return centre[0] + dx / scale, centre[1] + dy / scale


def _along(curve: Sequence[XY], steps: int = 12) -> list[XY]:
    """Return a series of points along a quadratic Bézier curve."""
    a, via, b = curve
    weights = ((i / steps, 1 - i / steps) for i in range(steps + 1))
    return [
        (
            s * s * a[0] + 2 * s * t * via[0] + t * t * b[0],
            s * s * a[1] + 2 * s * t * via[1] + t * t * b[1],
        )
        for t, s in weights
    ]

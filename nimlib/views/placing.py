"""Places the vertices of any graph on a grid, so that edges are short and seldom cross.

All the arithmetic is in whole numbers, so that every machine finds the same places.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import isqrt

from nimlib.budget import checkpoint

Square = tuple[int, int]
Edge = tuple[int, int]

_UNIT = 1000  # the ideal length of an edge
_ROUNDS = 30
_STARTS = 8
_EFFORT = 3_000_000  # pairs of edges that may be compared, in all
_CROSSING, _OVER_A_BOX, _SLANT = 12, 20, 1  # penalties, added to the square of an edge's length


@lru_cache(maxsize=32)  # a board is drawn again after each click
def squares(n: int, edges: tuple[Edge, ...]) -> tuple[Square, ...]:
    """Return a column and row for each of the vertices 0 to n - 1, with 0 near the top left.

    An edge is a pair of different vertices, and its direction doesn't matter. We try a few starting
    layouts, improve each of them, and keep the best.
    """
    rows = isqrt(n)
    if 3 <= n <= 8 or n >= 16:
        rows += 1
    grid = _Grid(3 * n // (2 * rows) + 1, rows, n, edges)
    distances = _distances(n, edges)
    found = []
    for pivot in range(min(n, _STARTS, max(1, 1600 // n**2))):
        grid.fill(_spread_out(distances, pivot))
        grid.improve()
        found.append((grid.cost(), [grid.squares[cell] for cell in grid.cell_of]))
        if grid.effort > _EFFORT:
            break
    xs, ys = zip(*min(found)[1])
    return tuple(zip(_without_gaps(xs), _without_gaps(ys)))


def _distances(n: int, edges: Iterable[Edge]) -> list[list[int]]:
    """Return how many edges apart each pair of vertices is. Unconnected ones count as far."""
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    table = []
    for start in range(n):
        distances = {start: 0}
        queue = [start]
        for a in queue:  # the list grows as it is read
            new = [b for b in neighbours[a] if b not in distances]
            distances |= dict.fromkeys(new, distances[a] + 1)
            queue += new
        table.append([distances.get(b, isqrt(n) + 1) for b in range(n)])
    return table


def _spread_out(distances: list[list[int]], pivot: int) -> list[Square]:
    """Return a point for each vertex, spaced to match `distances`, and wider than it is tall.

    This is stress majorisation: each point repeatedly moves to the average of the places that would
    put it at the right distance from each of the others.
    """
    every = range(len(distances))
    poles = [pivot]
    for _ in range(3):
        poles.append(max(every, key=lambda v: min(distances[pole][v] for pole in poles)))
    a, b, c, d = (distances[pole] for pole in poles)
    points = [((a[v] - b[v]) * _UNIT + v, (c[v] - d[v]) * _UNIT + v * v % 97) for v in every]
    for _, v in product(range(_ROUNDS), every):
        checkpoint()
        x, y = points[v]
        sum_x = 0
        sum_y = 0
        total = 0
        for (u, w), apart in zip(points, distances[v]):
            if apart:
                weight = 10**6 // apart**2
                now = isqrt((x - u) ** 2 + (y - w) ** 2) or 1
                sum_x += weight * (u + (x - u) * apart * _UNIT // now)
                sum_y += weight * (w + (y - w) * apart * _UNIT // now)
                total += weight
        points[v] = sum_x // (total or 1), sum_y // (total or 1)

    def turned(way: Square) -> list[Square]:
        return [(x * way[0] + y * way[1], y * way[0] - x * way[1]) for x, y in points]

    def flatness(way: Square) -> int:
        xs = [x for x, _ in turned(way)]
        ys = [y for _, y in turned(way)]
        return _UNIT * (max(xs) - min(xs)) // (max(ys) - min(ys) + 1)

    return turned(max(product(range(-3, 4), range(4)), key=flatness))


def _without_gaps(places: Sequence[int]) -> list[int]:
    """Renumber rows or columns to close any gaps, with the first vertex in the first half."""
    used = sorted(set(places))
    if 2 * used.index(places[0]) >= len(used):
        used.reverse()
    return list(map(used.index, places))


class _Grid:
    """Vertices on a grid, and a local search that improves their places.

    A cell is an index into `squares`. For speed, a set of cells is a number with a bit for each.
    """

    def __init__(self, columns: int, rows: int, n: int, edges: Sequence[Edge]) -> None:
        self.squares = list(product(range(columns), range(rows)))
        self.cell_of: list[int] = []
        self.effort = 0
        self._edges = edges
        self._edges_at = [{i for i, edge in enumerate(edges) if v in edge} for v in range(n)]
        self._lines: dict[Edge, tuple[int, int, int, int, int]] = {}

    def fill(self, points: Sequence[Square]) -> None:
        """Stretch the points over the grid, and give each the nearest free cell."""
        wanted = []
        for axis, last in zip(zip(*points), self.squares[-1]):
            low = min(axis)
            span = max(axis) - min(axis) or 1
            wanted.append([(place - low) * last * _UNIT // span for place in axis])
        self.cell_of = []
        for x, y in zip(*wanted):
            free = (
                ((u * _UNIT - x) ** 2 + (w * _UNIT - y) ** 2, cell)
                for cell, (u, w) in enumerate(self.squares)
                if cell not in self.cell_of
            )
            self.cell_of.append(min(free)[1])

    def improve(self) -> None:
        """Move a vertex to a cell nearby, or swap two, for as long as that lowers the cost."""
        better = True
        while better:
            better = False
            for v, (cell, (x, y)) in product(range(len(self._edges_at)), enumerate(self.squares)):
                u, w = self.squares[self.cell_of[v]]
                if 0 < (x - u) ** 2 + (y - w) ** 2 <= 5 and self.effort < _EFFORT:
                    checkpoint()
                    better |= self._try(v, cell)

    def _try(self, v: int, cell: int) -> bool:
        """Move `v` to `cell`, swapping with any vertex there, if that helps. Say whether it did."""
        before = self.cell_of
        after = [before[v] if other == cell else other for other in before]
        after[v] = cell
        changed = self._edges_at[v] | self._edges_at[before.index(cell) if cell in before else v]
        if self._cost(after, changed) < self._cost(before, changed):
            self.cell_of = after
        return self.cell_of is after

    def cost(self) -> int:
        return self._cost(self.cell_of, set(range(len(self._edges))))

    def _cost(self, cell_of: list[int], crossers: set[int]) -> int:
        """Return the cost of a layout, counting only crossings that involve one of `crossers`."""
        lines = [self._line(cell_of[a], cell_of[b]) for a, b in self._edges]
        taken = sum(1 << cell for cell in cell_of)
        cost = sum(own + _OVER_A_BOX * (over & taken).bit_count() for own, over, *_ in lines)
        self.effort += len(lines) * (len(crossers) + 8)
        for i in sorted(crossers, reverse=True):
            _, _, ends, left, right = lines.pop(i)
            for _, _, its_ends, its_left, its_right in lines:
                if left & its_ends and right & its_ends and its_left & ends and its_right & ends:
                    cost += _CROSSING
        return cost

    def _line(self, a: int, b: int) -> tuple[int, int, int, int, int]:
        """Return the cost of an edge between two cells, and four sets of cells.

        They are the cells that it passes over, its two ends, those on its left and those on its
        right.
        """
        if (a, b) not in self._lines:
            x, y = self.squares[a]
            u, w = self.squares[b]
            dx, dy, over, left, right = u - x, w - y, 0, 0, 0
            for cell, (s, t) in enumerate(self.squares):
                side, along = dx * (t - y) - dy * (s - x), dx * (s - x) + dy * (t - y)
                if side > 0:
                    left |= 1 << cell
                elif side < 0:
                    right |= 1 << cell
                near = 10 * abs(side) < 3 * (abs(dx) + abs(dy))
                if near and 0 < along < dx * dx + dy * dy:
                    over |= 1 << cell
            own = dx * dx + dy * dy
            if dx and dy:
                own += _SLANT
            self._lines[a, b] = own, over, 1 << a | 1 << b, left, right
        return self._lines[a, b]

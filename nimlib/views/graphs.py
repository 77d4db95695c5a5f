"""The graph of a small game: a box for each position, an arrow for each move."""

from bisect import bisect, bisect_left
from collections import defaultdict
from functools import lru_cache
from typing import Any

from nimlib.budget import limited, limits, refusal, watch
from nimlib.games.impartial import ImpartialGame
from nimlib.games.search import Steps, solve
from nimlib.validation import brief, one_of, whole
from nimlib.views.boards import require_game
from nimlib.views.canvas import ROOM, Canvas, arrow, box, label, narrow, text_width
from nimlib.views.figure import Figure

_PAGE = 1100  # pixels


@limited("Drawing the graph")
def game_graph(
    game: ImpartialGame, position: Any, labels: str = "outcome", depth: int | None = None
) -> Figure:
    """Draw every position that can be reached. Play runs from left to right, or down if it is long.

    `labels` is "outcome" (P or N, with winning moves in bold), "grundy" or "none". With `depth`,
    only the positions from which play lasts at most that many moves are labelled.
    """
    one_of(labels, ("outcome", "grundy", "none"), "labels")
    moves, height = _explore(require_game(game), game.normalize(position))
    known = [p for p in moves if depth is None or height[p] <= whole(depth, "depth")]
    marks = {
        p: str(game.grundy(p)) if labels == "grundy" else "PN"[game.first_wins(p)]
        for p in (known if labels != "none" else [])
    }
    names = {p: _name(p) for p in moves}
    size = complex(max(map(text_width, names.values())) + 16, 44 if labels != "none" else 30)
    places, corner = _layout(moves, height, size)
    upright = _layout(moves, height, _mirror(size))
    page = ROOM if narrow.get() else _PAGE
    down = corner.real > max(page, upright[1].imag)  # then it is laid out across, and mirrored
    turn = _mirror if down else complex
    places, corner = upright if down else (places, corner)
    edges = [(p, q, p in marks and marks.get(q) in ("P", "0")) for p in moves for q in moves[p]]
    boxes = sorted(places.values(), key=lambda z: z.real)
    routes = {
        (p, q): _route(places[p], places[q], boxes, turn(size), corner.imag) for p, q, _ in edges
    }
    ys = [z.imag for route in routes.values() for z in _along(*route)]
    ys += [z.imag + side * turn(size).imag / 2 for z in boxes for side in (-1, 1)]
    top = (min(ys) - 4) * 1j
    corner = turn(complex(corner.real, max(ys) + 4) - top)
    places = {p: turn(z - top) for p, z in places.items()}
    canvas = Canvas()
    for p, q, winning in sorted(edges, key=lambda edge: edge[2]):
        start, via, end = ((z.real, z.imag) for z in (turn(z - top) for z in routes[p, q]))
        canvas.add(arrow(start, via, end, "orange" if winning else "soft", 2.6 if winning else 1))
    for p, z in places.items():
        losing = marks.get(p) in ("P", "0")
        colours = ("sand", "orange") if losing else ("tile", "line")
        canvas.add(box((z.real, z.imag), (size.real, size.imag), *colours, round_=8))
        canvas.add(label((z.real, z.imag - 9 * (labels != "none")), names[p]))
        if labels != "none":
            canvas.add(label((z.real, z.imag + 10), marks.get(p, "?"), bold=True))
    alt = f"Game graph with {len(moves)} positions and {len(edges)} moves"
    if marks:
        alt += ". " + "; ".join(f"{names[p]} is {mark}" for p, mark in marks.items())
    return canvas.figure(corner.real, corner.imag, alt)


def _mirror(z: complex) -> complex:
    return complex(z.imag, z.real)


def _name(position: Any) -> str:
    name = brief(position)
    if isinstance(position, tuple) and len(position) == 1:
        name = name.removesuffix(",)") + ")" * name.endswith(",)")
    return name if len(name) <= 24 else name[:23] + "…"


def _along(start: complex, via: complex, end: complex) -> list[complex]:
    """Points on a curve."""
    steps = (i / 24 for i in range(25))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * via + t**2 * end for t in steps]


def _explore(game: ImpartialGame, start: Any) -> tuple[dict[Any, list[Any]], dict[Any, int]]:
    """The options of each position, and the most moves that play from it can last."""
    moves: dict[Any, list[Any]] = {}

    def longest(position: Any) -> Steps[int]:
        if len(moves) >= limits.graph:
            raise refusal("This game has too many positions to draw", "graph")
        moves[position], most = [], 0
        for option in watch(game.checked_options(position)):
            most = max(most, 1 + (yield option))
            if option not in moves[position]:
                moves[position].append(option)
        # Options may come from a set, whose order can differ from one run to the next.
        moves[position].sort(key=brief)
        return most

    height: dict[Any, int] = {}
    solve(start, longest, height, playing=True)
    return {p: moves[p] for p in sorted(moves, key=lambda p: (height[p], brief(p)))}, height


def _layout(
    moves: dict[Any, list[Any]], height: dict[Any, int], size: complex
) -> tuple[dict[Any, complex], complex]:
    """A column for each height, ordered to sit near its options; and the picture's far corner."""
    columns = defaultdict(list)
    for position in moves:
        columns[height[position]].append(position)
    across, down = (
        size.real + (60 if len(columns) < 5 else 40 if len(columns) < 8 else 30),
        size.imag + 44,
    )
    span = max((height[p] - height[q] for p in moves for q in moves[p]), default=0)
    tall = max(2, min(span // 4, 7), *map(len, columns.values())) * down  # long arrows need room
    places: dict[Any, complex] = {}
    for level, column in sorted(columns.items()):
        column.sort(key=lambda p: sum(places[q].imag for q in moves[p]) / (len(moves[p]) or 1))
        for row, position in enumerate(column):
            x = 4 + size.real / 2 + (len(columns) - 1 - level) * across
            places[position] = complex(x, tall / 2 + (row - (len(column) - 1) / 2) * down)
    return places, complex(8 + size.real + (len(columns) - 1) * across, tall)


def _route(
    a: complex, b: complex, boxes: list[complex], size: complex, tall: float
) -> list[complex]:
    """The start, control point and end of a curve that keeps clear of the boxes."""
    between = tuple(z - a.real for z in boxes if a.real < z.real < b.real)
    return [z + a.real for z in _clearest(a - a.real, b - a.real, between, size, tall)]


@lru_cache(maxsize=512)  # along a row, all arrows of one length take the same way
def _clearest(
    a: complex, b: complex, between: tuple[complex, ...], size: complex, tall: float
) -> list[complex]:
    """It bends as little as it can, and away from the crowded middle of the picture."""
    reach = size / 2 + (7 + 7j)
    xs = [z.real for z in between]

    def blocked(z: complex) -> bool:
        near = between[bisect(xs, z.real - reach.real) : bisect_left(xs, z.real + reach.real)]
        return not -20 < z.imag < tall + 20 or any(abs(z.imag - c.imag) < reach.imag for c in near)

    def rim(centre: complex, toward: complex) -> complex:
        way = toward - centre
        return centre + way / max(abs(way.real) / (size.real / 2), abs(way.imag) / (size.imag / 2))

    offset = a.imag + b.imag - tall or a.imag - tall / 2 or 0.5 - len(between) % 2
    outward = 1 if offset > 0 else -1  # in a single row, curves of each length take turns
    step = max(15, min(b.real / 60, tall / 13))
    best, fewest = [], 26
    for bend in [side * step * n for side in (outward, -outward) for n in range(14)]:
        via = (a + b) / 2 + bend * 1j
        curve = [rim(a, via), via, rim(b, via)]
        if (hits := sum(map(blocked, _along(*curve))) if between else 0) < fewest:
            best, fewest = curve, hits
        if not fewest:
            break
    return best

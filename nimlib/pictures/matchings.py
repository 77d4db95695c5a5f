"""Undirected graphs with their matchings, and the token's board, for lesson 19."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from nimlib.budget import checkpoint, limited
from nimlib.pictures.squares import SIDE, Paper, in_words, is_square, touch
from nimlib.validation import brief
from nimlib.views.boards.base import Board, Go, Scene, check_board_size, key
from nimlib.views.canvas import XY, Canvas, circle, label, path
from nimlib.views.figure import Figure, Frame, count, listing, paragraph, stack
from nimlib.views.galleries import gallery

Vertex = Any
Edge = tuple[Vertex, Vertex]
Edges = Iterable[Sequence[Vertex]]
Route = Sequence[Vertex]

_PITCH, _MARGIN, _RADIUS = 58, 24, 15
_MOST_ANALYSED = 64


class Sketch:
    """Draws an undirected graph, with a matching, a path or a token on it.

    `graph` maps each vertex to its neighbours, and `places` maps each vertex to a point (x, y),
    with neighbours about 1 apart. If the vertices are squares (row, column), you can leave out
    `places`, and the graph is drawn on squared paper.

    Use `.draw()` for a picture, or give `.board` to `play` to move a token on the graph.
    """

    def __init__(
        self, graph: Mapping[Vertex, Collection[Vertex]], places: Mapping[Vertex, XY] | None = None
    ) -> None:
        if not isinstance(graph, Mapping) or not graph:
            raise ValueError(
                f"Expected a dictionary of each vertex's neighbours, not {brief(graph)}."
            )
        check_board_size(len(graph), "vertices")
        self.graph = {v: tuple(graph[v]) for v in graph}
        bad = [(v, w) for v in graph for w in graph[v] if v == w or v not in graph.get(w, ())]
        if bad:
            raise ValueError(f"The edge {_edge(bad[0])} must be listed at two different ends.")
        if places:
            missing = [v for v in graph if v not in places]
        else:
            missing = [v for v in graph if not is_square(v)]
        if missing:
            raise ValueError(f"The vertex {brief(missing[0])} needs a place (x, y) in the drawing.")
        self.paper = None if places else Paper(self.graph)
        if self.paper:
            self.at = {v: self.paper.centre(v) for v in graph}
            self.size = self.paper.size
        elif places:
            left, top = map(min, zip(*(places[v] for v in graph)))
            scaled = {v: (places[v][0] - left, places[v][1] - top) for v in graph}
            self.at = {
                v: (_MARGIN + _PITCH * x, _MARGIN + _PITCH * y) for v, (x, y) in scaled.items()
            }
            right, bottom = map(max, zip(*self.at.values()))
            self.size = right + _MARGIN, bottom + _MARGIN

    @property
    def board(self) -> type[Board]:
        """The board for a token on this graph."""
        return type("TokenBoard", (TokenBoard,), {"sketch": self})

    def draw(
        self,
        matching: Edges = (),
        route: Route = (),
        lost: Iterable[Vertex] = (),
        other: Edges = (),
        token: Vertex = None,
    ) -> Figure:
        """Draw the graph, with any of these extras.

        - `matching` is a list of edges to draw thick.
        - `route` is a path to highlight, as a list of vertices.
        - `lost` are vertices to mark with a P.
        - `other` is a second matching, which is drawn dashed.
        - `token` is the vertex on which a token stands.
        """
        canvas = Canvas()
        pairs = self._matching(matching)
        others = self._matching(other)
        self._edges(pairwise(route))
        lost, tokens = self.known(lost), self.known([] if token is None else [token])
        canvas.add(*self.shapes(pairs, route, others), *map(self.token, tokens))
        for v in lost:
            x, y = self.at[v]
            at = (x, y) if self.paper else (x + 14, y - 14)
            canvas.add(circle(at, 12 if self.paper else 9, "orange"))
            canvas.add(label(at, "P", "paper", 15 if self.paper else 12, bold=True))
        facts = {
            "Paired": map(_edge, pairs),
            "In the second matching": map(_edge, others),
            "The path": map(str, route),
            "The token": map(str, tokens),
            "Marked P": map(str, lost),
        }
        alt = self.describe()
        for title, items in facts.items():
            if words := listing(items, 16):
                alt += f". {title}: {words}"
        return canvas.figure(*self.size, alt)

    def swap(self, matching: Edges, route: Route) -> Figure:
        """Draw `matching` before and after swapping its edges along the path `route`."""
        before = self._matching(matching)
        after = self._matching(set(before) ^ set(self._edges(pairwise(route))))
        stages = {"before the swap": before, "after the swap": after}
        return gallery(
            {f"{when}: {count(len(m), 'edge')}": self.draw(m, route) for when, m in stages.items()}
        )

    def steps(self, augment: Callable[..., bool]) -> list[Frame]:
        """Make frames for `step_through` that show a matching being built by `augment`.

        We call `augment(graph, partner, v, seen)` for each vertex v that isn't covered yet.
        """
        partner: dict[Vertex, Vertex] = {}
        frames = []
        for v in sorted(self.graph):
            if v in partner:
                continue
            before = dict(partner)
            seen = set[Vertex]()
            if not augment(self.graph, partner, v, seen):
                words = f"The search from {v} sees {listing(sorted(seen)) or 'nothing'}, and fails."
                if tried := self._first_dead_end(partner, v):
                    words += f" The path {_edge(tried)} can go no further."
                frames.append((f"{words} Nothing changes.", self.draw(partner.items(), tried)))
                continue
            self._matching(partner.items())
            route = [v, partner[v]]
            while route[-1] in before:
                route += before[route[-1]], partner[before[route[-1]]]
            if len(route) == 2:
                words = f"The search from {v} finds {route[1]} uncovered, and pairs the two."
            else:
                found = f"The search from {v} finds the augmenting path {_edge(route)}."
                frames.append((found, self.draw(before.items(), route)))
                words = f"The swap covers {v} and {route[-1]}. All that were covered still are."
            frames.append((words, self.draw(partner.items(), route)))
        return frames

    def shapes(self, pairs: list[Edge], route: Route, others: Sequence[Edge] = ()) -> Iterator[str]:
        """Yield the shapes of the graph, with the matchings `pairs` and `others`, and a path."""
        band = [self.at[v] for v in route]
        if self.paper:
            yield from self.paper.shapes(chequered=True)
            if len(band) > 1:
                yield path(band, "orange", 4)
            for v, w in pairs:
                line = path([self.at[v], self.at[w]], "blue", 5)
                yield self.paper.domino(v, w, stroke="blue") if touch(v, w) else line
        else:
            yield from (path(step, "sand", 24) for step in pairwise(band))
            yield from (circle(at, _RADIUS + 6, "sand") for at in band)
            for v, w in self._all_edges():
                colour, weight = ("blue", 7) if (v, w) in pairs else ("soft", 1.2)
                if (v, w) in pairs or (v, w) not in others:
                    yield path([self.at[v], self.at[w]], colour, weight)
        yield from (path([self.at[v], self.at[w]], "orange", 3.5, dashed=True) for v, w in others)
        covered = {v for pair in pairs for v in pair}
        if not self.paper:
            for v, at in self.at.items():
                look = ("sky", "blue", 3) if v in covered else ("paper", "soft", 1.5)
                yield circle(at, _RADIUS, *look) + label(at, v, size=15)

    def token(self, v: Vertex) -> str:
        at = self.at[v]
        if self.paper:
            return circle(at, 13, "orange", "ink", 2)
        return circle(at, _RADIUS + 2, "orange", "ink", 2) + label(at, v, "paper", 15, bold=True)

    def trace(self, v: Vertex) -> str:
        """Draw the mark on a vertex that the token has left."""
        x, y = at = self.at[v]
        if self.paper:
            return circle(at, 6, "orange")
        stroke = path([(x - 11, y + 11), (x + 11, y - 11)], "soft")
        return circle(at, _RADIUS, "tile", "line", 2) + label(at, v, "soft", 15) + stroke

    def describe(self) -> str:
        if self.paper:
            return f"A board of {self.paper.describe()}"
        return f"A graph with the edges {listing(map(_edge, self._all_edges()), 24)}"

    def known(self, vertices: Iterable[Vertex]) -> list[Vertex]:
        """Return the vertices sorted, or raise a ValueError if one of them isn't in the graph."""
        vertices = list(vertices)
        if unknown := [v for v in vertices if v not in self.graph]:
            raise ValueError(f"{brief(unknown[0])} is not a vertex of this graph.")
        return sorted(vertices)

    def _first_dead_end(self, partner: Mapping[Vertex, Vertex], start: Vertex) -> list[Vertex]:
        """The alternating path that a failed search tries first. It is empty if there is none."""
        route = [start]
        while steps := [w for w in self.graph[route[-1]] if w in partner and w not in route]:
            route += steps[0], partner[steps[0]]
        return route if len(route) > 1 else []

    def _all_edges(self) -> list[Edge]:
        return self._edges((v, w) for v in self.graph for w in self.graph[v])

    def _edges(self, edges: Edges) -> list[Edge]:
        found = sorted({(v, w) for v, w in map(self.known, edges)})
        if unknown := [(v, w) for v, w in found if w not in self.graph[v]]:
            raise ValueError(f"{_edge(unknown[0])} is not an edge of this graph.")
        return found

    def _matching(self, edges: Edges) -> list[Edge]:
        pairs = self._edges(edges)
        if len({v for pair in pairs for v in pair}) < 2 * len(pairs):
            raise ValueError(
                f"In a matching no edges share a vertex: {listing(map(_edge, pairs))}."
            )
        return pairs


class TokenBoard(Board):
    """The board that `Sketch.board` returns. A position is the token's route so far."""

    sketch: Sketch
    help = "Click a dotted ring to move the token there."
    rule = "The token may not return."

    def check(self, position: Any) -> None:
        if not isinstance(position, tuple) or not position:
            raise ValueError(
                f"A position is a list of the vertices visited, not {brief(position)}."
            )
        self.sketch.known(position)
        for route in self.game.checked_options(position):
            self.sketch.known(route)

    def draw(self, scene: Scene) -> Figure:
        sketch = self.sketch
        route = scene.position
        canvas = Canvas(scene.clickable)
        left = {v: sketch.graph[v] for v in sketch.graph if v not in route[:-1]}
        analysed = scene.analysis and len(left) <= _MOST_ANALYSED
        pairs, words = _analysis(left, route[-1]) if analysed else ([], "")
        canvas.add(*sketch.shapes(pairs, route))
        canvas.add(*map(sketch.trace, route[:-1]), sketch.token(route[-1]))
        if scene.clickable:
            for after in self.game.checked_options(route):
                at = sketch.at[after[-1]]
                name = self.describe(route, after)
                canvas.add(circle(at, 11 if sketch.paper else _RADIUS + 5, "", "orange", 2, True))
                part = key("vertex", list(sketch.graph).index(after[-1]))
                canvas.target(part, name, Go(after), at, (SIDE, SIDE))
        alt = f"{sketch.describe()}. The token is on {route[-1]}"
        if len(route) > 1:
            alt += f", and has left {listing(route[:-1], 24)}"
        if pairs:
            alt += f". Paired: {listing(map(_edge, pairs), 16)}"
        picture = canvas.figure(*sketch.size, alt, part=SIDE)
        return stack(picture, paragraph(words)) if words else picture

    def name(self, position: Route) -> str:
        return f"the token on {position[-1]}"

    def describe(self, before: Route, after: Route) -> str:
        return f"move to {in_words(after[-1]) if self.sketch.paper else after[-1]}"


@limited("Finding a maximum matching")
def _analysis(graph: Mapping[Vertex, Collection[Vertex]], token: Vertex) -> tuple[list[Edge], str]:
    """Return a maximum matching, one that misses the token if possible, and a sentence about it.

    This is a brute-force search, so it works even if the graph has odd cycles.
    """

    @cache
    def largest(vertices: frozenset[Vertex]) -> list[Edge]:
        checkpoint()
        if not vertices:
            return []
        v = min(vertices)
        rest = vertices - {v}
        paired = [[(v, w), *largest(rest - {w})] for w in graph[v] if w in rest]
        return max([*paired, largest(rest)], key=len)

    best, without = largest(frozenset(graph)), largest(frozenset(graph) - {token})
    if len(without) == len(best):
        return without, "This maximum matching of what is left misses the token's vertex."
    return best, "Every maximum matching of what is left covers the token's vertex. Here is one."


def _edge(vertices: Iterable[Vertex]) -> str:
    return "–".join(map(str, vertices))

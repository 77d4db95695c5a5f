"""Hackenbush: formulas for green graphs and blue-red trees, and search for the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, Self

from nimlib.budget import ON_REFUSAL, checkpoint
from nimlib.games.partizan import ZERO, Game, canonical, from_parts
from nimlib.games.search import Steps, solve, values_of
from nimlib.games.sides import PartizanPosition
from nimlib.games.theorems import proved_for
from nimlib.validation import brief, collection, one_of, whole

Edge = tuple[Any, Any, str]
Edges = tuple[Edge, ...]
GROUND = 0
MAY_CUT = {"Left": ("blue", "green"), "Right": ("red", "green")}

_VALUES: dict[Edges, Game] = {}
ON_REFUSAL.append(_VALUES.clear)


@proved_for("options", "cut")
@dataclass(frozen=True, init=False)
class Hackenbush(PartizanPosition):
    """A position of Hackenbush: a drawing of coloured edges that stands on the ground.

    Each edge is (vertex, vertex, colour), and vertex 0 is the ground. Left cuts a blue or green
    edge, and Right a red or green one. Whatever is then no longer joined to the ground falls away.

    >>> Hackenbush([(0, 1, "blue"), (1, 2, "red")]).value()
    1/2
    """

    edges: Edges

    def __init__(self, edges: Iterable[Edge]) -> None:
        checked = tuple(map(_read_edge, collection(edges, "an edge such as (0, 1, 'blue')")))
        standing = spanning_tree(checked)
        for edge in checked:
            if edge[0] not in standing:
                raise ValueError(
                    f"The edge {brief(edge)} floats: every edge needs a path to the ground, "
                    "which is vertex 0."
                )
        object.__setattr__(self, "edges", checked)

    def cut(self, index: int) -> Self:
        """The position after cutting `edges[index]`, without the edges that fall."""
        if whole(index, "The index of an edge") >= len(self.edges):
            raise ValueError(f"There is no edge {brief(index)}: the indexes count from 0.")
        return self._with(edges=_cut(self.edges, index))

    def _moves(self, side: str) -> Iterator[Self]:
        return (
            self.cut(index) for index, edge in enumerate(self.edges) if edge[2] in MAY_CUT[side]
        )

    def _proved_value(self) -> Game:
        return solve(self.edges, _value, _VALUES)


def _read_edge(edge: Any) -> Edge:
    if not isinstance(edge, tuple | list) or len(edge) != 3:
        raise ValueError(f"An edge is (vertex, vertex, colour), not {brief(edge)}.")
    for end in edge[:2]:
        is_number = isinstance(end, Integral) and not isinstance(end, bool) and int(end) >= 0
        if not (is_number or isinstance(end, str)):
            raise ValueError(
                f"In the edge {brief(edge)}, a vertex must be a whole number, 0 or more, or a "
                f"name; not {brief(end)}."
            )
    try:
        return edge[0], edge[1], one_of(edge[2], ("blue", "red", "green"), "the colour")
    except ValueError as error:
        raise ValueError(f"In the edge {brief(edge)}, {error}") from None


@lru_cache(maxsize=16)  # each cut of a picture starts from the same tree
def spanning_tree(edges: Edges) -> dict[Any, tuple[Any, int]]:
    """A breadth-first tree of the vertices that are joined to the ground, nearest first.

    It maps each vertex to its parent, and the index of the edge between them.
    """
    touching = defaultdict(list)
    for index, (u, v, _) in enumerate(edges):
        touching[u].append((v, index))
        touching[v].append((u, index))
    tree: dict[Any, tuple[Any, int]] = {GROUND: (GROUND, -1)}
    order = [GROUND]
    for vertex in order:
        for other, index in touching[vertex]:
            if other not in tree:
                tree[other] = vertex, index
                order.append(other)
    return tree


def _cut(edges: Edges, index: int) -> Edges:
    tree = spanning_tree(edges)
    if len(edges) < len(tree):  # with no cycle, all that is above the edge falls
        fallen = set()
        for vertex, (parent, below) in tree.items():
            if below == index or parent in fallen:
                fallen.add(vertex)
        return tuple([edge for edge in edges if edge[0] not in fallen and edge[1] not in fallen])
    rest = edges[:index] + edges[index + 1 :]
    standing = spanning_tree(rest)
    return tuple(edge for edge in rest if edge[0] in standing)


def _value(edges: Edges) -> Steps[Game]:
    """The value of a drawing: by a formula if one applies, and otherwise from its options."""
    colours = {colour for _, _, colour in edges}
    tree = spanning_tree(edges)
    if colours <= {"green"}:
        return from_parts(Fraction(0), 0, _green_value(edges, tree))
    if len(colours) == 1:
        return Game.of(len(edges) if "blue" in colours else -len(edges))
    if "green" not in colours and len(edges) == len(tree) - 1:
        return from_parts(_tree_value(edges, tree))
    plants = _plants(edges)
    if len(plants) > 1:
        return sum((yield from values_of(plants)), ZERO)
    values = yield from values_of(_cut(edges, index) for index in range(len(edges)))
    left = [value for value, edge in zip(values, edges) if edge[2] in MAY_CUT["Left"]]
    right = [value for value, edge in zip(values, edges) if edge[2] in MAY_CUT["Right"]]
    return canonical(left, right)


def _plants(edges: Edges) -> list[Edges]:
    """The parts that touch each other only at the ground."""
    leader: dict[Any, Any] = {}  # a union-find structure over the vertices

    def find(vertex: Any) -> Any:
        while leader.setdefault(vertex, vertex) != vertex:
            leader[vertex] = leader[leader[vertex]]
            vertex = leader[vertex]
        return vertex

    for u, v, _ in edges:
        if GROUND not in (u, v):
            leader[find(u)] = find(v)
    plants = defaultdict(list)
    for index, edge in enumerate(edges):
        top = edge[0] if edge[0] != GROUND else edge[1]
        if top == GROUND:  # a loop on the ground is a plant by itself
            plants["loop", index].append(edge)
        else:
            plants[find(top)].append(edge)
    return [tuple(plant) for plant in plants.values()]


def _green_value(edges: Edges, tree: dict[Any, tuple[Any, int]]) -> int:
    """The Grundy value of a green drawing.

    By the fusion principle, an edge on a cycle counts as a loop, which is worth *1. By the colon
    principle, any other edge adds 1 to the value of what it carries.
    """
    branches = {index for _, index in tree.values()}
    value = dict.fromkeys(tree, 0)
    # Each edge outside the tree closes a cycle, and marks both its ends with a bit of its own.
    # A tree edge is on a cycle exactly when the marks above it do not cancel.
    marks = dict.fromkeys(tree, 0)
    for index, (u, v, _) in enumerate(edges):
        if index not in branches:
            checkpoint()
            marks[u] ^= 1 << index
            marks[v] ^= 1 << index
            value[u] ^= 1
    for vertex, (parent, _) in reversed(list(tree.items())[1:]):
        if marks[vertex]:
            checkpoint()
            value[parent] ^= value[vertex] ^ 1
        else:
            value[parent] ^= value[vertex] + 1
        marks[parent] ^= marks.pop(vertex)
    return value[GROUND]


def _tree_value(edges: Edges, tree: dict[Any, tuple[Any, int]]) -> Fraction:
    """The value of a blue-red tree, worked out from the leaves down.

    A blue edge that carries the value x is worth (x + n) / 2**(n - 1), for the smallest n >= 1
    with x + n > 1. A red edge is the same with the signs reversed.
    """
    unit = len(edges)  # values are counted in 1/2**unit, as Fractions would be ten times slower
    value = dict.fromkeys(tree, 0)
    for vertex, (parent, index) in reversed(list(tree.items())[1:]):
        checkpoint()
        sign = 1 if edges[index][2] == "blue" else -1
        x = sign * value.pop(vertex)
        n = max(1, (-x >> unit) + 2)
        value[parent] += sign * ((x + (n << unit)) >> (n - 1))
    return Fraction(value[GROUND], 1 << unit)

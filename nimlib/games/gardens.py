"""Ways to build Hackenbush drawings. A drawing here is a plain tuple of edges.

The letters B, R and G stand for blue, red and green, and vertex 0 is the ground.
"""

from collections.abc import Iterable
from typing import Any

from nimlib.games.hackenbush import GROUND, Edge, Edges, Hackenbush
from nimlib.validation import brief, collection, one_of, whole, wholes

_COLOURS = {"B": "blue", "R": "red", "G": "green"}
_OPPOSITE = {"blue": "red", "red": "blue", "green": "green"}


def tree(parents: Iterable[int], letters: str) -> Edges:
    """A tree, given the parent of each of the vertices 1, 2, 3, ... and a letter for each edge.

    Vertex v stands on `parents[v - 1]`, joined by an edge of the colour `letters[v - 1]`.

    >>> tree([0, 1, 1], "BRG")
    ((0, 1, 'blue'), (1, 2, 'red'), (1, 3, 'green'))
    """
    below, colours = wholes(parents, "A parent"), _colours(letters)
    if len(below) != len(colours):
        raise ValueError(
            f"Give one letter for each parent. The parents number {len(below)}, "
            f"and the letters {len(colours)}."
        )
    for vertex, parent in enumerate(below, 1):
        if parent >= vertex:
            raise ValueError(
                f"Vertex {vertex} must stand on a vertex with a smaller number, "
                f"not on {brief(parent)}."
            )
    return tuple(zip(below, range(1, len(below) + 1), colours))


def stalk(letters: str) -> Edges:
    """A stalk: edges stacked one on another, with their colours given from the ground up.

    >>> stalk("BR")
    ((0, 1, 'blue'), (1, 2, 'red'))
    """
    return tree(range(len(_colours(letters))), letters)


def green(ends: Iterable[tuple[Any, Any]]) -> Edges:
    """A drawing with a green edge between each of these pairs of vertices.

    >>> green([(0, 1), (1, 1)])
    ((0, 1, 'green'), (1, 1, 'green'))
    """
    pairs = collection(ends, "a pair of vertices, such as (0, 1)")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f"Expected a pair of vertices, such as (0, 1), not {brief(pair)}.")
    return _checked([(u, v, "green") for u, v in pairs])


def arch(n: int) -> Edges:
    """A green path of n edges that leaves the ground and returns to it.

    >>> arch(3)
    ((0, 1, 'green'), (1, 2, 'green'), (2, 0, 'green'))
    """
    n = whole(n, "The number of edges in an arch", least=1)
    return tuple((i, (i + 1) % n, "green") for i in range(n))


def row(*drawings: Iterable[Edge]) -> Edges:
    """The drawings side by side. They share the ground, and their other vertices are renumbered.

    >>> row(stalk("B"), arch(2))
    ((0, 1, 'blue'), (0, 2, 'green'), (2, 0, 'green'))
    """
    numbers: dict[tuple[int, Any], int] = {}

    def number(part: int, vertex: Any) -> int:
        return GROUND if vertex == GROUND else numbers.setdefault((part, vertex), len(numbers) + 1)

    return tuple(
        (number(part, u), number(part, v), colour)
        for part, drawing in enumerate(drawings)
        for u, v, colour in _checked(drawing)
    )


def opposite(edges: Iterable[Edge]) -> Edges:
    """The negative of a drawing: the same edges, with blue and red exchanged.

    >>> opposite(stalk("BG"))
    ((0, 1, 'red'), (1, 2, 'green'))
    """
    return tuple((u, v, _OPPOSITE[colour]) for u, v, colour in _checked(edges))


def cuts(edges: Iterable[Edge], colour: str) -> list[Edges]:
    """For each edge of this colour, the drawing that is left after cutting it.

    >>> cuts(stalk("BRB"), "blue")
    [(), ((0, 1, 'blue'), (1, 2, 'red'))]
    """
    one_of(colour, _OPPOSITE, "The colour")
    drawing = Hackenbush(_checked(edges))
    return [drawing.cut(i).edges for i, edge in enumerate(drawing.edges) if edge[2] == colour]


def _checked(drawing: Any) -> Edges:
    if isinstance(drawing, str):
        raise ValueError(
            f"Expected a drawing, not the text {brief(drawing)}. "
            'To turn letters into a drawing, write stalk("BR").'
        )
    return drawing.edges if isinstance(drawing, Hackenbush) else Hackenbush(drawing).edges


def _colours(letters: str) -> list[str]:
    if not isinstance(letters, str):
        raise ValueError(f'Expected letters in quotes, such as "BRB", not {brief(letters)}.')
    return [_COLOURS[one_of(letter, _COLOURS, "A colour's letter")] for letter in letters]

"""A token on a directed graph."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from nimlib.games.draws import Lengths, outcome_of, ranked_options, work_backwards
from nimlib.games.impartial import ImpartialGame
from nimlib.games.memory import question
from nimlib.games.snapshot import sealed
from nimlib.games.theorems import as_proved, proved_for
from nimlib.validation import brief, collection, hashable


@proved_for("options")
class GraphGame(ImpartialGame):
    """A game on a directed graph: a move slides a token along an arc.

    `arcs` maps each vertex to its successors, and a position is the vertex that the token is on.
    The graph may have cycles, so an outcome may be "D", a draw.

    >>> game = GraphGame({"a": ["b"], "b": ["a", "c"], "c": ["d"]})
    >>> [game.outcome(vertex) for vertex in "abcd"]
    ['D', 'D', 'N', 'P']
    """

    def __init__(self, arcs: Mapping[Any, Iterable[Any]], misere: bool | None = None) -> None:
        super().__init__(misere)
        if not isinstance(arcs, Mapping):
            raise ValueError(
                "The arcs are a dictionary that gives each vertex a list of its successors, such "
                f"as {{1: [2, 3], 2: [3]}}; not {brief(arcs)}."
            )
        self._arcs = _Arcs((vertex, _successors(vertex, given)) for vertex, given in arcs.items())
        for successors in list(self._arcs.values()):
            for vertex in successors:
                if vertex not in self._arcs:  # it wasn't a key, so it has no moves
                    self._arcs[vertex] = ()
        self._solved = _Solved()

    @property
    def arcs(self) -> Mapping[Any, tuple[Any, ...]]:
        """Every vertex with its successors, as they were when the game was made."""
        return MappingProxyType(self._arcs)

    def normalize(self, position: Any) -> Any:
        """The position as a vertex. One that isn't in the graph raises a ValueError."""
        vertex = hashable(position)
        if vertex not in self._arcs and as_proved(self):
            raise ValueError(
                f"{brief(position)} is not a vertex of this graph, whose vertices are "
                f"{brief(list(self._arcs))}."
            )
        return vertex

    def options(self, position: Any) -> tuple[Any, ...]:
        """The successors of this vertex."""
        return self._arcs.get(self.normalize(position), ())

    @question("Listing the winning moves")
    def winning_moves(self, position: Any) -> list[Any]:
        """The successors that are P-positions, quickest win first. The graph may have cycles."""
        if outcome_of(self, position) != "N":
            return []
        ranked = ranked_options(self, self.normalize(position))
        return [option for option, outcome in ranked.items() if outcome == "P"]

    @property
    def _always_works_backwards(self) -> bool:  # type: ignore[override]
        return as_proved(self)

    def _lengths(self, position: Any) -> Lengths:
        if not as_proved(self):
            return super()._lengths(position)
        if self.misere not in self._solved.lengths:
            self._solved.lengths[self.misere] = work_backwards(self._arcs, self.misere, {})
        return self._solved.lengths[self.misere]

    def _repr_arguments(self) -> list[str]:
        return [brief(dict(self._arcs))]


@sealed
class _Arcs(dict[Any, tuple[Any, ...]]):
    """The game's own copy of the graph. It never changes, so no question has to compare it."""


@sealed
class _Solved:
    """The length of best play from every vertex, stored by whether play is misère."""

    def __init__(self) -> None:
        self.lengths: dict[bool, Lengths] = {}


def _successors(vertex: Any, given: Any) -> tuple[Any, ...]:
    """A vertex's successors as a tuple, each once and in a fixed order."""
    if isinstance(given, set | frozenset):  # their order can differ from one run to the next
        given = sorted(given, key=repr)
    elif not isinstance(given, list | tuple):
        given = collection(given, f"a successor of {brief(vertex)}")
    return tuple(dict.fromkeys(map(hashable, given)))

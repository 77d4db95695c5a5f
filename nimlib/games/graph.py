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
    """A move slides the token along an arc. `arcs` maps each vertex to its successors.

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
        self._arcs = _Arcs((vertex, _successors(vertex, heads)) for vertex, heads in arcs.items())
        ends = [head for heads in self._arcs.values() for head in heads if head not in self._arcs]
        self._arcs.update(dict.fromkeys(ends, ()))
        self._solved = _Solved()

    @property
    def arcs(self) -> Mapping[Any, tuple[Any, ...]]:
        """Every vertex with its successors, as they were when the game was made."""
        return MappingProxyType(self._arcs)

    def normalize(self, position: Any) -> Any:
        vertex = hashable(position)
        if vertex not in self._arcs and as_proved(self):
            raise ValueError(
                f"{brief(position)} is not a vertex of this graph, whose vertices are "
                f"{brief(list(self._arcs))}."
            )
        return vertex

    def options(self, position: Any) -> tuple[Any, ...]:
        return self._arcs.get(self.normalize(position), ())

    @question("Listing the winning moves")
    def winning_moves(self, position: Any) -> list[Any]:
        """The successors that are P, cycles or not. The quickest win comes first."""
        if outcome_of(self, position) != "N":
            return []
        ranked = ranked_options(self, self.normalize(position))
        return [option for option, outcome in ranked.items() if outcome == "P"]

    @property
    def _backwards(self) -> bool:  # type: ignore[override]
        return as_proved(self)

    def _lengths(self, position: Any) -> Lengths:
        if not as_proved(self):
            return super()._lengths(position)
        if self.misere not in self._solved.lengths:
            self._solved.lengths[self.misere] = work_backwards(self._arcs, self.misere, {})
        return self._solved.lengths[self.misere]

    def _arguments(self) -> list[str]:
        return [brief(dict(self._arcs))]


@sealed
class _Arcs(dict[Any, tuple[Any, ...]]):
    """The game's own copy of the graph. It never changes, so no question has to compare it."""


@sealed
class _Solved:
    """The whole graph's lengths, for each kind of play."""

    def __init__(self) -> None:
        self.lengths: dict[bool, Lengths] = {}


def _successors(vertex: Any, heads: Any) -> tuple[Any, ...]:
    if isinstance(heads, set | frozenset):  # their order can differ from one run to the next
        heads = sorted(heads, key=repr)
    elif not isinstance(heads, list | tuple):
        heads = collection(heads, f"a successor of {brief(vertex)}")
    return tuple(dict.fromkeys(map(hashable, heads)))

"""Games in which play can return to a position, solved by working backwards from the ends.

A position's *length* is the number of moves that remain when the winner hurries and the loser
delays. The players alternate, so its parity tells who wins. A draw has the length None.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import Any

from nimlib.budget import LimitError, checkpoint, limits, refusal, with_checkpoints
from nimlib.games.memory import question, with_results
from nimlib.games.search import CycleError
from nimlib.games.theorems import as_proved

Arcs = Mapping[Any, Sequence[Any]]
Lengths = dict[Any, int | None]


def work_backwards(arcs: Arcs, misere: bool, known: Lengths) -> Lengths:
    """The length of each key of `arcs`. Every option is such a key, or is in `known`."""
    sources = defaultdict(list)
    for position, options in with_checkpoints(arcs.items()):
        for option in options:
            sources[option].append(position)
    waiting = {position: len(options) for position, options in arcs.items()}
    lengths: Lengths = {position: None if options else 0 for position, options in arcs.items()}
    found = deque((0, position) for position, options in arcs.items() if not options)
    # Shortest first, so a win is reached by its quickest way and a loss by its slowest.
    solved = ((length, p) for p in sources if (length := known.get(p)) is not None)
    earlier = deque(sorted(solved, key=lambda pair: pair[0]))
    while found or earlier:
        checkpoint()
        queue = earlier if earlier and not (found and found[0][0] <= earlier[0][0]) else found
        length, option = queue.popleft()
        lost = length % 2 == misere
        for position in sources.pop(option, ()):
            waiting[position] -= 1
            if lengths[position] is None and (lost or not waiting[position]):
                lengths[position] = length + 1
                found.append((length + 1, position))
    return lengths


def explored(game: Any, start: Any) -> Lengths:
    """The lengths that the game remembers, once all that `start` leads to is among them."""

    def explore(known: Lengths) -> Lengths:
        if start not in known:
            if len(known) > limits.positions:
                known.clear()
            known |= work_backwards(_reachable(game, start, known), game.misere, known)
        return known

    return with_results(game, "length", [start], explore)


def _reachable(game: Any, start: Any, known: Lengths) -> Arcs:
    arcs: dict[Any, list[Any]] = {start: []}
    positions = [start]
    for position in positions:  # the list grows as it is read
        for option in with_checkpoints(game.checked_options(position)):
            arcs[position].append(option)
            if option not in arcs and option not in known:
                if len(arcs) >= limits.positions:
                    raise refusal("This game is endless, or too big to search", "positions")
                arcs[option] = []
                positions.append(option)
    return arcs


def outcome_from(length: int | None, misere: bool) -> str:
    return "D" if length is None else "P" if length % 2 == misere else "N"


@question("The search")
def outcome_of(game: Any, position: Any) -> str:
    """The method `outcome`, for use in nimlib: a user's class may have its own of that name."""
    position = game.normalize(position)
    if not has_cycled(game):
        try:
            return "N" if game.first_wins(position) else "P"
        except CycleError as cycle:
            lengths = _despite(cycle, game, position)
    else:
        lengths = game._lengths(position)
    return outcome_from(lengths[position], game.misere)


@question("The search")
def ranked_options(game: Any, position: Any) -> dict[Any, str]:
    """The outcome of each option, best first: a quick win, a slow win, a draw, a slow loss.

    Among draws, the best leaves the opponent the largest share of losing replies.
    """
    lengths = game._lengths(position)

    def outcome(option: Any) -> str:
        return outcome_from(lengths[option], game.misere)

    def rank(option: Any) -> tuple[int, float]:
        if (length := lengths[option]) is not None:
            return (0, length) if outcome(option) == "P" else (2, -length)
        replies = list(map(outcome, with_checkpoints(game.checked_options(option))))
        return 1, -replies.count("N") / len(replies)

    options = dict.fromkeys(with_checkpoints(game.checked_options(position)))
    return {option: outcome(option) for option in sorted(options, key=rank)}


@question("The search")
def drawn_cycle(game: Any, position: Any) -> list[Any]:
    """A cycle of draws that play can reach from this drawn position, first position last too."""
    lengths = game._lengths(position)
    line: dict[Any, int] = {}
    while position not in line:
        line[position] = len(line)
        draws = [p for p in with_checkpoints(game.checked_options(position)) if lengths[p] is None]
        position = max(draws, key=lambda p: line.get(p, -1))  # close it as soon as possible
    return [*list(line)[line[position] :], position]


def has_cycled(game: Any) -> bool:
    """Has this game been worked backwards? Then another search would only meet a cycle again."""
    return game._backwards or not as_proved(game) and with_results(game, "length", (), bool)


def _despite(cycle: CycleError, game: Any, position: Any) -> Lengths:
    try:
        lengths: Lengths = game._lengths(position)
    except LimitError as error:
        if not error.limit:
            raise
        # The cycle may be a slip in the rules, and then it is the more useful half.
        raise refusal(
            f"Play can go round in a circle: {cycle.shown}. {error.reason}", error.limit
        ) from None
    return lengths

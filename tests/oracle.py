"""The rules of the impartial games, written again and solved by plain recursion.

Nothing here may come from nimlib: these are the answers that its theorems are held against.
"""

from functools import cache
from itertools import combinations, count, product


def mex(values):
    values = set(values)
    return next(n for n in count() if n not in values)


class Search:
    """Exhaustive search of the game in which `moves(position)` lists the positions reached."""

    def __init__(self, moves, misere=False):
        self.moves = cache(lambda position: frozenset(moves(position)))
        self.misere = misere
        self.wins = cache(self.wins)
        self.grundy = cache(self.grundy)

    def wins(self, position):
        if not self.moves(position):
            return self.misere
        return bool(self.winning_moves(position))

    def winning_moves(self, position):
        return sorted(after for after in self.moves(position) if not self.wins(after))

    def grundy(self, position):
        return mex(self.grundy(after) for after in self.moves(position))


def assert_agrees(game, rules, positions):
    """The game gives the same moves, winner, winning moves and value as a search of the rules."""
    search = Search(rules, game.misere)
    positions = list(positions)
    assert positions
    for position in positions:
        assert set(game.options(position)) == search.moves(position), position
        assert game.is_over(position) == (not search.moves(position)), position
        assert game.first_wins(position) is search.wins(position), position
        assert sorted(game.winning_moves(position)) == search.winning_moves(position), position
        if not game.misere:
            assert game.grundy(position) == search.grundy(position), position


def all_heaps(most_heaps, largest):
    for length in range(most_heaps + 1):
        yield from product(range(largest + 1), repeat=length)


def subsets(items, most):
    for length in range(most + 1):
        yield from combinations(items, length)


def nim(heaps):
    for index, size in enumerate(heaps):
        for left in range(size):
            yield (*heaps[:index], left, *heaps[index + 1 :])


def subtraction(moves):
    return lambda heaps: [after for after in nim(heaps) if sum(heaps) - sum(after) in moves]


def subtraction_values(moves, n):
    values = []
    for size in range(n + 1):
        values.append(mex(values[size - move] for move in moves if move <= size))
    return values


_NIM = Search(nim)


def head_start_wins(heaps, k):
    starts = [heaps, *subtraction({k})(heaps)]
    return any(map(_NIM.wins, starts))


def octal_pieces(code, size):
    for take, digit in enumerate(code.replace(".", "")):
        rest = size - take
        if digit in "1357" and rest == 0:
            yield ()
        if digit in "2367" and rest > 0:
            yield (rest,)
        if digit in "4567":
            yield from ((a, rest - a) for a in range(1, rest))


def unequal_pieces(size):
    return [(a, size - a) for a in range(1, size) if a != size - a]


def breaking(pieces):
    def moves(heaps):
        for index, size in enumerate(heaps):
            for made in pieces(size):
                yield tuple(sorted(heaps[:index] + made + heaps[index + 1 :]))

    return moves


def breaking_values(pieces, n):
    values = []
    for size in range(n + 1):
        parts = ([values[piece] for piece in made] + [0, 0] for made in pieces(size))
        values.append(mex(part[0] ^ part[1] for part in parts))
    return values


def least_period(values):
    """The least (preperiod, period) that fits a list which is several periods long."""
    half = len(values) // 2
    period = next(p for p in range(1, half) if values[half:-p] == values[half + p :])
    return next(s for s in count() if values[s:-period] == values[s + period :]), period


def wythoff(position):
    a, b = position
    return [*nim(position), *((a - k, b - k) for k in range(1, min(a, b) + 1))]


def staircase(steps):
    for step in range(1, len(steps)):
        for stones in range(1, steps[step] + 1):
            after = list(steps)
            after[step] -= stones
            after[step - 1] += stones
            yield tuple(after)


def _coins(turns):
    return lambda heads: [
        tuple(sorted(set(heads) ^ set(turn))) for head in heads for turn in turns(head)
    ]


turning_turtles = _coins(lambda head: [(head, *more) for more in subsets(range(1, head), 1)])
mock_turtles = _coins(lambda head: [(head, *more) for more in subsets(range(1, head), 2)])
ruler = _coins(lambda head: [range(first, head + 1) for first in range(1, head + 1)])
turning_corners = _coins(
    lambda head: [product(*zip(near, head)) for near in product(*map(range, head))]
)


@cache
def nim_product(a, b):
    return mex(
        nim_product(x, b) ^ nim_product(a, y) ^ nim_product(x, y)
        for x in range(a)
        for y in range(b)
    )


def minimax(moves, positions, misere=False):
    """Each position's outcome, and the fewest moves within which it can be forced."""

    @cache
    def forced(position, depth):
        if not moves(position):
            return "N" if misere else "P"
        later = {forced(after, depth - 1) for after in moves(position)} if depth else {"D"}
        return "N" if "P" in later else "D" if "D" in later else "P"

    depths = range(len(positions) + 1)
    return {
        p: next(((forced(p, d), d) for d in depths if forced(p, d) != "D"), ("D", None))
        for p in positions
    }

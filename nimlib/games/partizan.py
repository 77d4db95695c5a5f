"""The values of partizan games.

Invariant: every `Game` is in canonical form and exists once, so equal values are the same object.
A value x + n·↑ + *m, which covers the numbers and the nimbers, is stored as its three parts and
lists its options only on request. That keeps 10**12, 1/2**1000 and *100 cheap.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from nimlib.budget import ON_REFUSAL, checkpoint, limited, limits, refusal, with_checkpoints
from nimlib.games import notation, thermography
from nimlib.games.search import Steps, solve, values_of
from nimlib.games.snapshot import sealed
from nimlib.games.thermography import Thermograph
from nimlib.validation import brief, collection, whole

Options = frozenset["Game"]
valuing = limited("Working out this value", recurses=True)


class Parts(NamedTuple):
    number: Fraction
    ups: int = 0
    star: int = 0


@sealed
class Game:
    """The value {left | right}. Options may be games, whole numbers, fractions or notation.

    >>> Game.parse("{1/4|1}"), Game([0], ["*"]), Game.parse("{1|-1}") + 2
    (1/2, ^, {3|1})
    """

    __slots__ = ("__weakref__", "_hash", "_options", "number", "parts")
    number: Fraction | None
    """The value as a fraction, or None if it is not a number."""
    _hash: int
    parts: Parts | None
    _options: tuple[Options, Options] | None

    @valuing
    def __new__(cls, left: Iterable[Any] = (), right: Iterable[Any] = ()) -> "Game":
        sides = ({Game.of(g) for g in collection(side, "a game")} for side in (left, right))
        return canonical(*sides)

    @staticmethod
    @valuing
    def parse(text: str) -> "Game":
        """Read notation such as `{0, * | -1/2}`, `*3`, `^*` or `{2|1} + 1/2`."""
        game: Game = notation.read(text, from_parts, canonical)
        return game

    @staticmethod
    def of(value: Any) -> "Game":
        """A Game, a whole number, a Fraction or notation, as a Game."""
        if isinstance(value, Game):
            return value
        if isinstance(value, str):
            return Game.parse(value)
        try:
            number = Fraction(value)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{brief(value)} is not a game, a number or notation.") from None
        if number.denominator.bit_count() != 1 or (
            isinstance(value, float) and number.denominator > 2**32  # 0.1 is not what it seems
        ):
            raise ValueError(
                f"{brief(value)} is not the value of a finite game: the denominator must be a "
                "power of two."
            )
        return from_parts(Fraction(int(number.numerator), int(number.denominator)))

    @property
    def left(self) -> tuple["Game", ...]:
        """Left's options in the canonical form."""
        return tuple(sorted(options(self)[0], key=_reading_order))

    @property
    def right(self) -> tuple["Game", ...]:
        """Right's options in the canonical form."""
        return tuple(sorted(options(self)[1], key=_reading_order))

    @property
    def outcome(self) -> str:
        """Who wins with best play: "Left", "Right", "first" or "second"."""
        if self is ZERO:
            return "second"
        return "Left" if self >= ZERO else "Right" if self <= ZERO else "first"

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The first number that best play comes to: when Left starts, and when Right starts."""
        graph = thermograph(self)
        return graph.left.corners[0][1], graph.right.corners[0][1]

    @property
    def mean(self) -> Fraction:
        """What each copy is worth in a sum of very many copies."""
        return thermograph(self).mean

    @property
    def temperature(self) -> Fraction:
        """The least tax on moves at which the two stops agree.

        A number is colder than that: with the denominator d, its temperature is -1/d.

        >>> [str(Game.parse(text).temperature) for text in ("{3|-2}", "*", "3/4", "7")]
        ['5/2', '0', '-1/4', '-1']
        """
        if self.number is not None:
            return Fraction(-1, self.number.denominator)
        return thermograph(self).temperature

    @property
    @valuing
    def birthday(self) -> int:
        """The first day on which this value is born: the height of its canonical form's tree."""
        return solve(self, _birthday, {})

    @valuing
    def __le__(self, other: Any) -> bool:
        return _at_most(self, Game.of(other))

    def __ge__(self, other: Any) -> bool:
        return Game.of(other) <= self

    def __lt__(self, other: Any) -> bool:
        return self is not Game.of(other) and self <= other

    def __gt__(self, other: Any) -> bool:
        return Game.of(other) < self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Game):
            return self is other
        return self.number is not None and self.number == other

    def __hash__(self) -> int:
        return self._hash

    def __bool__(self) -> bool:
        return self is not ZERO

    def __add__(self, other: Any) -> "Game":
        pair = self, Game.of(other)
        total = _SUMS.get(pair)
        return _add(pair) if total is None else total

    __radd__ = __add__

    @valuing
    def __neg__(self) -> "Game":
        return solve(self, _negative, {})

    def __sub__(self, other: Any) -> "Game":
        return self + -Game.of(other)

    def __rsub__(self, other: Any) -> "Game":
        return Game.of(other) - self

    @valuing
    def __mul__(self, factor: Any) -> "Game":
        """The sum of so many copies, found by doubling."""
        copies = _factor(factor)
        if self.parts:
            number, ups, star = self.parts
            return from_parts(number * copies, ups * copies, star * (copies % 2))
        total = ZERO
        for digit in with_checkpoints(f"{abs(copies):b}"):
            total += total
            if digit == "1":
                total += self
        return -total if copies < 0 else total

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return notation.show(self, options)

    def __str__(self) -> str:
        return notation.write(self, options)

    def __reduce__(self) -> tuple[Any, ...]:
        return (from_parts, tuple(self.parts)) if self.parts else (Game, options(self))


def _reading_order(game: Game) -> tuple[bool, int, str]:
    return notation.reading_order(str(game))


def _factor(factor: Any) -> int:
    try:
        return whole(abs(factor), "A factor") * (-1 if factor < 0 else 1)
    except (TypeError, ValueError):
        given = "another game" if isinstance(factor, Game) else brief(factor)
        raise ValueError(
            f"A game can be multiplied only by a whole number, and not by {given}: "
            "3 * G means G + G + G."
        ) from None


_EXISTING: "WeakValueDictionary[Any, Game]" = WeakValueDictionary()
_SUMS: dict[tuple[Game, Game], Game] = {}
_THERMOGRAPHS: dict[Game, Thermograph] = {}


def _intern(parts: Parts | None, sides: tuple[Options, Options] | None) -> Game:
    game = _EXISTING.get(parts or sides)
    if game is None:
        game = object.__new__(Game)
        game.parts, game._options = parts, sides
        game.number = parts.number if parts and not parts.ups and not parts.star else None
        game._hash = hash(parts or sides if game.number is None else game.number)
        _EXISTING[parts or sides] = game
    return game


def from_parts(number: Fraction, ups: int = 0, star: int = 0) -> Game:
    return _intern(Parts(number, ups, star), None)


ZERO = from_parts(Fraction(0))


def options(game: Game) -> tuple[Options, Options]:
    if game._options is None:
        assert game.parts is not None
        left, right = _unfold(*game.parts)
        game._options = frozenset(left), frozenset(right)
    return game._options


@valuing
def _unfold(x: Fraction, ups: int, star: int) -> tuple[list[Game], list[Game]]:
    if ups:
        sign = 1 if ups > 0 else -1
        near = [from_parts(x)]
        if ups == sign and star == 1:  # ↑* is {0, * | 0}
            near.append(from_parts(x, 0, 1))
        far = [from_parts(x, ups - sign, star ^ 1)]
        return (near, far) if ups > 0 else (far, near)
    if star:
        if star > limits.positions:
            raise refusal(f"*{brief(star)} has too many options to list", "positions")
        both = [from_parts(x, 0, m) for m in with_checkpoints(range(star))]
        return both, both
    step = Fraction(1, x.denominator)
    left = [from_parts(x - step)] if x > 0 or step < 1 else []
    right = [from_parts(x + step)] if x < 0 or step < 1 else []
    return left, right


@lru_cache(maxsize=1 << 19)
def _at_most(g: Game, h: Game) -> bool:
    """G ≤ H unless some Gᴸ ≥ H or some Hᴿ ≤ G. Against a non-number, a number need not move."""
    if g is h:
        return True
    if g.parts and h.parts:
        if g.parts.number != h.parts.number:
            return g.parts.number < h.parts.number
        ups = h.parts.ups - g.parts.ups
        return ups > 1 or (ups == 1 and g.parts.star ^ h.parts.star != 1)
    checkpoint()
    for option in options(g)[0] if g.number is None else ():
        if _at_most(h, option):
            return False
    for option in options(h)[1] if h.number is None else ():  # noqa: SIM110 (fewer stack frames)
        if _at_most(option, g):
            return False
    return True


@valuing
def canonical(left: Iterable[Game], right: Iterable[Game]) -> Game:
    """Delete dominated options and bypass reversible ones, until there are none."""
    return _without_reversible(_best(left, _at_most), _best(right, _at_least))


@lru_cache(maxsize=1 << 14)  # many positions of one game come down to the same best options
def _without_reversible(left: Options, right: Options) -> Game:
    while True:
        if (number := _as_number(left, right)) is not None:
            return from_parts(number)
        form = _Form(left, right)
        new_left = _bypass(left, 0, form.is_at_least)
        new_right = _bypass(right, 1, form.is_at_most)
        if new_left == left and new_right == right:
            return _recognize(left, right)
        left, right = _best(new_left, _at_most), _best(new_right, _at_least)


def _at_least(g: Game, h: Game) -> bool:
    return _at_most(h, g)


def _best(side: Iterable[Game], worse: Callable[[Game, Game], bool]) -> Options:
    kept: list[Game] = []
    for game in set(side):
        if len(kept) > 8:
            checkpoint()
        for other in kept:
            if worse(game, other):
                break
        else:
            kept = [other for other in kept if not worse(other, game)] + [game]
    return frozenset(kept)


def _as_number(left: Options, right: Options) -> Fraction | None:
    """The simplicity rule: the simplest x with no Left option ≥ x and no Right option ≤ x.

    Such an x lies between the options' stops, and may be one of the two ends.
    """
    low = max((_stops(g)[1] for g in left), default=None)
    high = min((_stops(g)[0] for g in right), default=None)
    candidates = [end for end in (low, high) if end is not None]
    if low is None or high is None or low < high:
        candidates.append(simplest_between(low, high))
    elif low > high:
        return None
    for x in sorted(candidates, key=lambda x: (x.denominator, abs(x))):
        number = from_parts(x)
        if not any(_at_most(number, g) for g in left) and not any(
            _at_most(g, number) for g in right
        ):
            return x
    return None


@lru_cache(maxsize=1 << 16)
def _stops(game: Game) -> tuple[Fraction, Fraction]:
    """The numbers that best play comes to, when Left starts and when Right starts."""
    if game.parts:
        return game.parts.number, game.parts.number
    left, right = options(game)
    return max(_stops(g)[1] for g in left), min(_stops(g)[0] for g in right)


def _bypass(side: Options, own: int, reverses: Callable[[Game], bool]) -> set[Game]:
    result: set[Game] = set()
    for option in side:
        reply = next((g for g in options(option)[1 - own] if reverses(g)), None)
        result |= {option} if reply is None else options(reply)[own]
    return result


class _Form:
    """{left | right}, not a number and not yet simplified, to compare with finished values."""

    def __init__(self, left: Options, right: Options) -> None:
        self._left, self._right = left, right
        self._known: dict[tuple[Game, bool], bool] = {}

    def is_at_least(self, game: Game) -> bool:
        if (game, True) not in self._known:
            checkpoint()
            self._known[game, True] = not (
                any(_at_most(option, game) for option in self._right)
                or (game.number is None and any(map(self.is_at_most, options(game)[0])))
            )
        return self._known[game, True]

    def is_at_most(self, game: Game) -> bool:
        if (game, False) not in self._known:
            checkpoint()
            self._known[game, False] = not (
                any(_at_most(game, option) for option in self._left)
                or (game.number is None and any(map(self.is_at_least, options(game)[1])))
            )
        return self._known[game, False]


def _recognize(left: Options, right: Options) -> Game:
    """The Game with this canonical form, stored by its parts if it has them."""
    for side, sign in (right, 1), (left, -1):
        parts = next(iter(side)).parts if side else None
        if parts is None:
            continue
        guesses = [Parts(parts.number, 0, len(side))] if left == right else []
        if len(side) == 1 and parts.ups * sign >= 0:
            guesses.append(Parts(parts.number, parts.ups + sign, parts.star ^ 1))
        for guess in guesses:
            if options(game := from_parts(*guess)) == (left, right):
                return game
    return _intern(None, (left, right))


def simplest_between(low: Fraction | None, high: Fraction | None) -> Fraction:
    """The earliest-born number strictly between the two. None means no bound on that side."""
    if (low is None or low < 0) and (high is None or high > 0):
        return Fraction(0)
    if low is None or low < 0:
        assert high is not None
        return -simplest_between(-high, None if low is None else -low)
    denominator = 1
    while True:
        checkpoint()
        candidate = Fraction(floor(low * denominator) + 1, denominator)
        if high is None or candidate < high:
            return candidate
        denominator *= 2


@valuing
def _add(pair: tuple[Game, Game]) -> Game:
    return solve(pair, _sum, _SUMS)


def _sum(pair: tuple[Game, Game]) -> Steps[Game]:
    g, h = pair
    checkpoint()
    if g is ZERO or h is ZERO:
        return h if g is ZERO else g
    if g.parts and h.parts:
        a, b = g.parts, h.parts
        return from_parts(a.number + b.number, a.ups + b.ups, a.star ^ b.star)
    # Number translation: nobody needs to move in a number.
    movable = [(options(moved), other) for moved, other in ((g, h), (h, g)) if moved.number is None]
    left = yield from values_of((a, other) for sides, other in movable for a in sides[0])
    right = yield from values_of((a, other) for sides, other in movable for a in sides[1])
    return canonical(left, right)


def _negative(game: Game) -> Steps[Game]:
    checkpoint()
    if game.parts:
        return from_parts(-game.parts.number, -game.parts.ups, game.parts.star)
    left = yield from values_of(options(game)[1])
    right = yield from values_of(options(game)[0])
    return _intern(None, (frozenset(left), frozenset(right)))


@valuing
def thermograph(game: Game) -> Thermograph:
    return solve(game, _thermograph, _THERMOGRAPHS)


def _thermograph(game: Game) -> Steps[Thermograph]:
    if game.parts:
        return thermography.mast(game.parts.number)
    left = yield from values_of(options(game)[0])
    right = yield from values_of(options(game)[1])
    return thermography.from_options(left, right)


def _birthday(game: Game) -> Steps[int]:
    if not game.parts:
        left, right = options(game)
        return 1 + int(max((yield from values_of(left | right))))
    x, ups, star = game.parts
    stalk = -(-abs(x.numerator) // x.denominator) + x.denominator.bit_length() - 1
    # Each up takes a day, and turns the star that is left below it on or off. ↑* is {0, * | 0}.
    return stalk + (abs(ups) + max(1, star ^ ups % 2) if ups else star)


ON_REFUSAL.append(_THERMOGRAPHS.clear)
ON_REFUSAL += _SUMS.clear, _at_most.cache_clear, _stops.cache_clear, _without_reversible.cache_clear

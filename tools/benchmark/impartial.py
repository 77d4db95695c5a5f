"""Rows for the impartial games."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from nimlib.budget import LimitError, limits
from nimlib.games.compound import Sum
from nimlib.games.impartial import ImpartialGame
from nimlib.games.nim import Nim
from nimlib.games.nimbers import nim_product
from nimlib.games.octal import Octal
from nimlib.games.subtraction import Subtraction
from nimlib.games.wythoff import Wythoff, times_phi
from nimlib.judges import judge
from tools.benchmark.measure import Result, cold, duration, expect, faster, row, within

AT_ONCE = 0.01  # seconds

# The periods that take more than a few thousand values to prove, up to that of 0.127, as listed
# in the tables of github.com/tczajka/octal-games.
LATE_PERIODS = {
    "0.156": (3479, 349),
    "0.356": (7315, 142),
    "0.644": (3256, 442),
    "0.165": (5181, 1550),
    "0.127": (46578, 4),
}


def _sequence(n: int) -> list[int]:
    return Subtraction({1, 3, 4}).sequence(n)


def _mex_loop(n: int) -> list[int]:
    values: list[int] = []
    for size in range(n + 1):
        seen = {values[size - move] for move in (1, 3, 4) if move <= size}
        value = 0
        while value in seen:
            value += 1
        values.append(value)
    return values


def _huge_heap() -> int:
    return Subtraction({1, 3, 4}).grundy([10**18])


@row("sequence")
def sequence() -> Iterator[Result]:
    ours, plain = cold(_sequence, 10**6), cold(_mex_loop, 10**6)
    expect(ours.answer, plain.answer)
    yield faster("`Subtraction({1,3,4}).sequence(10**6)`", ours, "plain mex loop", plain, 10)
    huge = cold(_huge_heap)
    expect(huge.answer, plain.answer[10**18 % 7])
    yield within("The value of a heap of 10^18", huge, AT_ONCE)


class _OneThreeFour(ImpartialGame):
    def options(self, n: int) -> list[int]:
        return [n - move for move in (1, 3, 4) if move <= n]


def _one_at_a_time(n: int) -> list[int]:
    game = _OneThreeFour()
    return [game.grundy(size) for size in range(n + 1)]


@row("questions")
def questions() -> Iterator[Result]:
    timing = cold(_one_at_a_time, 10_000)
    expect(timing.answer, _mex_loop(10_000))
    yield within("`grundy` of a learner's game, asked for each of 10,000 heaps", timing, 1)


def _table_loop(x: int, moves: list[int]) -> list[str]:
    moves, wins = sorted(moves), [False] * (x + 1)
    for size in range(x + 1):
        for move in moves:
            if move > size:
                break
            if not wins[size - move]:
                wins[size] = True
                break
    return ["Alice" if wins[x] else "Bob"]


@row("one-heap")
def one_heap() -> Iterator[Result]:
    for power in 6, 3:
        moves = Random(0).sample(range(1, 10**power + 1), 100)
        ours = cold(judge, "one-heap", " ".join(map(str, [10**6, 100, *moves])))
        plain = cold(_table_loop, 10**6, moves)
        expect(ours.answer, plain.answer)
        work = f"x = 10^6, 100 moves up to 10^{power}"
        yield faster(work, ours, "plain table loop", plain, 5)


def _count_cuts(misere: bool, heaps: list[int], times: int) -> int:
    found = [Nim(misere).winning_cuts(heaps) for _ in range(times)]
    return len(found[0])


@row("winning-moves")
def winning_moves() -> Iterator[Result]:
    # An odd number of heaps with the same leading bit: every heap has a winning move.
    heaps = Random(0).choices(range(2**29, 2**30), k=200_001)
    for name, misere in ("Nim", False), ("Misère Nim", True):
        # The small case runs ten times over, so that both timings are as exposed to noise.
        few = cold(_count_cuts, misere, heaps[:20_001], 10, repeats=5)
        many = cold(_count_cuts, misere, heaps, 1, repeats=5)
        expect((few.answer, many.answer), (20_001, 200_001))
        ratio = many.seconds / (few.seconds / 10)
        yield Result(
            f"{name}, `winning_cuts` of 200,001 heaps",
            f"{duration(many.seconds)} ({ratio:.1f}× the time)",
            f"20,001 heaps: {duration(few.seconds / 10)}",
            "about 10× the time (under 15×)",
            ratio < 15,
        )


def _queen(a: int, b: int) -> tuple[bool, list[tuple[int, int]]]:
    return Wythoff().first_wins((a, b)), Wythoff().winning_moves((a, b))


@row("wythoff")
def wythoff() -> Iterator[Result]:
    low = times_phi(10**100)
    timing = cold(_queen, low + 1, low + 10**100 + 1)
    wins, moves = timing.answer
    expect((wins, moves[-1]), (True, (low, low + 10**100)))
    yield within("Winner and winning moves at 10^100", timing, AT_ONCE)


def _three_games() -> list[tuple[tuple[int, ...], ...]]:
    games = Sum(Nim(), Subtraction({1, 3, 4}), Wythoff())
    return games.winning_moves((10**100, 10**18, (2, 4)))


@row("sum")
def sum_of_games() -> Iterator[Result]:
    timing = cold(_three_games)
    expect(timing.answer, [((_mex_loop(6)[10**18 % 7] ^ 3,), (10**18,), (2, 4))])
    yield within("Winning moves of Nim at 10^100 + {1,3,4} at 10^18 + Wythoff", timing, AT_ONCE)


def _early_periods() -> dict[str, tuple[int, int]]:
    """Try all 1,024 codes of up to three digits, and keep those that 1,200 values settle."""
    limits.table = 1200
    periods = {}
    for code in (f"{first}.{digits:03o}" for first in "04" for digits in range(512)):
        with suppress(LimitError):
            periods[code] = Octal(code).period()
    return periods


def _periods(codes: list[str]) -> dict[str, tuple[int, int]]:
    return {code: Octal(code).period() for code in codes}


@row("periods")
def periods() -> Iterator[Result]:
    known = cold(_early_periods, repeats=1).answer | LATE_PERIODS
    timing = cold(_periods, list(known), repeats=1)
    expect(timing.answer, known)
    yield within(f"Proving the periods of {len(known)} octal games, up to 0.127", timing, 15)


def _products(pairs: list[tuple[int, int]]) -> None:
    for a, b in pairs:
        nim_product(a, b)


@row("nim-product")
def products() -> Iterator[Result]:
    random = Random(0)
    pairs = [(random.getrandbits(64), random.getrandbits(64)) for _ in range(30_000)]
    rate = len(pairs) / cold(_products, pairs).seconds
    measured = f"{round(rate, -3):,.0f} a second"
    yield Result("`nim_product`, 64-bit", measured, "", "30,000 a second", rate >= 30_000)

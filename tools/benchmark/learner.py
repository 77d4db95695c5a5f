"""Rows for what a learner does with a game or a picture of their own."""

import gc
from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import median
from time import perf_counter

from nimlib import Hackenbush, ImpartialGame, Nim, game_graph, play, plot_grid
from tools.benchmark.measure import REPEATS, Result, Timing, cold, duration, expect, row, within

Rows = tuple[int, ...]


def _bites(rows: Rows) -> Iterator[Rows]:
    for r, length in enumerate(rows):
        for c in range(1 if r == 0 else 0, length):
            yield rows[:r] + tuple(min(n, c) for n in rows[r:])


class Chomp(ImpartialGame):
    def options(self, rows: Rows) -> Iterator[Rows]:
        return _bites(rows)


def _solver(rows: Rows) -> bool:
    return Chomp().first_wins(rows)


@cache
def _by_hand(rows: Rows) -> bool:
    return any(not _by_hand(option) for option in _bites(rows))


def _plain(rows: Rows) -> bool:
    return _by_hand(rows)


@row("own-game")
def own_game() -> Iterator[Result]:
    ours, plain = cold(_solver, (9,) * 8), cold(_plain, (9,) * 8)
    expect(ours.answer, plain.answer)
    ratio = ours.seconds / plain.seconds
    yield Result(
        "`first_wins` of a learner's Chomp, 8 rows of 9",
        f"{duration(ours.seconds)} ({ratio:.1f}× the time)",
        f"`@cache` search: {duration(plain.seconds)}",
        "2× the time",
        ratio <= 2,
    )


def _reply_and_hint(size: int, colours: list[str], reach: int) -> float:
    """The slowest of three turns, each a click, the computer's reply and a hint, all drawn."""
    random = Random(size)
    tops = range(1, size + 1)
    edges = [(max(0, v - random.randint(1, reach)), v, random.choice(colours)) for v in tops]
    board = play(Hackenbush(edges))
    times: list[float] = []
    gc.collect()  # or the sweep that follows the imports lands in one of the turns
    while board.figure.actions and len(times) < 3:
        highest = list(board.figure.actions)[-1]
        start = perf_counter()
        board.click(highest)
        board.hint()
        times.append(perf_counter() - start)
        expect("⚠" in repr(board), False)
    return max(times)


def _typical(*tree: object) -> float:
    return float(median(cold(_reply_and_hint, *tree, repeats=1).answer for _ in range(REPEATS)))


@row("hackenbush-play")
def hackenbush_play() -> Iterator[Result]:
    for size, seconds in (100, 0.1), (398, 1):
        for name, colours in ("green", ["green"]), ("Blue-Red", ["blue", "red"]):
            slowest = Timing(max(_typical(size, colours, reach) for reach in (1, 5, 40)), None)
            yield within(f"A reply and a hint, {name} trees of {size} edges", slowest, seconds)


def _heat_map() -> int:
    return len(plot_grid(lambda a, b: a ^ b, 400)._repr_html_())


def _graph() -> str:
    return game_graph(Nim(), (59,))._repr_html_()


def _mixed_stalk() -> int:
    colours = ["green", "blue", "red"] * 8
    value = Hackenbush((n, n + 1, colour) for n, colour in enumerate(colours)).value()
    return len(repr(value) + str(value))


@row("pictures")
def pictures() -> Iterator[Result]:
    heat, stalk = cold(_heat_map), cold(_mixed_stalk)
    yield within("`plot_grid`, a heat map of side 400", heat, 2)
    yield Result(
        "Its stored size", f"{heat.answer / 1000:.0f} kB", "", "under 1 MB", heat.answer < 1e6
    )
    yield within("`game_graph(Nim(), (59,))`", cold(_graph), 1)
    yield within(
        f"A mixed stalk of 24 edges, valued and shown in {stalk.answer} characters", stalk, 0.1
    )

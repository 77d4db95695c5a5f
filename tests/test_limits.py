"""Each refusal is provoked under a lowered limit, so that no test waits for the real one."""

import gc
import itertools
import sys
import weakref
from itertools import count

import oracle
import partizan_oracle
import pytest

from nimlib import (
    CycleError,
    Domineering,
    Game,
    GrundysGame,
    Hackenbush,
    ImpartialGame,
    LimitError,
    Nim,
    Octal,
    Ruler,
    Subtraction,
    TurningCorners,
    Wythoff,
    budget,
    nim_product,
    nim_sum,
)


class Rule(ImpartialGame):
    def __init__(self, rule):
        super().__init__()
        self.rule = rule

    def options(self, position):
        return self.rule(position)


def countdown(n):
    return [n - 1] if n else []


def stalk(colours):
    return Hackenbush((height, height + 1, colour) for height, colour in enumerate(colours))


def refused(limit):
    """The message must name the limit and show how to raise it."""
    return pytest.raises(LimitError, match=rf"limit is nimlib.limits.{limit} = .*\.{limit} = \d")


@pytest.fixture
def hasty_clock(monkeypatch):
    """A clock that gains 20 ms at each reading: work that checks its budget is soon refused."""
    monkeypatch.setattr(budget.clocks, "for_limits", count(step=0.02).__next__)


def interrupt_at(monkeypatch, check):
    """Press Ctrl-C during the given reading of the clock."""
    readings = itertools.count()

    def clock():
        if next(readings) == check:
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(budget.clocks, "for_limits", clock)


def test_a_game_100_000_moves_deep():
    game = Rule(countdown)
    assert game.winning_moves(100_001) == [100_000]
    assert game.grundy(100_000) == 0


@pytest.mark.parametrize("method", ["first_wins", "winning_moves", "grundy"])
def test_a_cycle_is_reported_even_beside_a_winning_move(method):
    arrows = {"start": ["end", "a"], "end": [], "a": ["b"], "b": ["end", "a"]}
    with pytest.raises(CycleError, match="'a' → 'b' → 'a'") as caught:
        getattr(Rule(arrows.get), method)("start")
    assert caught.value.cycle == ["a", "b", "a"]


def test_a_long_cycle_is_kept_whole_and_shown_in_short():
    with pytest.raises(CycleError, match="5000 moves in all") as caught:
        Rule(lambda n: [(n + 1) % 5000]).first_wins(0)
    assert caught.value.cycle == [*range(5000), 0] and len(str(caught.value)) < 300


def test_an_endless_game(limits):
    limits.positions = 1000
    with refused("positions"):
        Rule(lambda n: [n + 1]).first_wins(0)


def test_the_advice_in_a_refusal_works(limits):
    limits.positions = 1000
    game = Rule(countdown)
    with refused("positions") as caught:
        game.first_wins(3001)
    exec(str(caught.value).partition("for example: ")[2])
    assert game.first_wins(3001)


def test_positions_that_fill_the_memory(limits):
    limits.megabytes = 20
    with refused("megabytes"):
        Rule(lambda p: [(p[0] + 1, "x" * (10**5 + p[0]))] * (p[0] < 5000)).first_wins((0, ""))


LONG_WORK = {
    "endless options": lambda: Rule(lambda n: itertools.repeat(0) if n else []).first_wins(1),
    "endless heaps": lambda: nim_sum(count()),
    "a huge search": lambda: Wythoff().grundy((10**100, 10**100)),
    "a huge misère search": lambda: Subtraction({1, 2}, misere=True).first_wins([10**18]),
    "no period": lambda: Octal("0.6").period(),
    "no period for a heap": lambda: GrundysGame().first_wins([10**18]),
    "a wide table": lambda: Subtraction(n * n for n in range(1, 1000)).sequence(10**6),
    "too many winning moves": lambda: Octal("0.77").winning_moves([10**18]),
    "a move of too many coins": lambda: Ruler().winning_moves([2**59, 2**60]),
    "a move of too many corners": lambda: TurningCorners().winning_moves([(1,) * 60]),
    "a huge product": lambda: nim_product(3**10**5, 5**10**5),
    "a large board": lambda: Domineering("|".join(["." * 8] * 8)).value(),
    "a long region": lambda: Domineering("." * 10**6).value(),
    "the moves on a large board": lambda: Domineering("|".join(["." * 25] * 25)).options("Left"),
    "a mixed picture": lambda: stalk(["green", "blue", "red"] * 30).value(),
    "a tall tree": lambda: stalk(["blue", "red"] * 5000).value(),
    "the moves in a large picture": lambda: stalk(["blue"] * 500).options("Left"),
    "a long sum": lambda: Game.parse("+".join(["1/2"] * 1000)),
    "many incomparable options": lambda: Game([f"*{n}" for n in range(1000)], [-1]),
}


@pytest.mark.parametrize("work", LONG_WORK.values(), ids=LONG_WORK)
def test_long_work_watches_the_clock(work, hasty_clock):
    with refused("seconds"):
        work()


def test_a_period_that_is_not_in_the_table(limits):
    limits.table = 100
    kayles = Octal("0.77")
    for work in kayles.period, lambda: kayles.grundy([10**18]), lambda: Nim().sequence(101):
        with refused("table"):
            work()
    assert kayles.grundy([70]) == 6
    limits.table = 200
    assert kayles.period() == (71, 12)


def test_a_nimber_with_too_many_options():
    with refused("positions"):
        Game.parse("*1000000000 + {1|-1}")


@pytest.mark.parametrize(
    "text",
    [
        "{" * 10_000,
        "(" * 10_000,
        "-" * 10_000 + "*",
        "±" * 10_000 + "1",
        "{0" + "".join("|" * n + "0" for n in range(1, 200)) + "}",
    ],
    ids=["braces", "brackets", "minus", "plus or minus", "bars"],
)
def test_notation_nested_too_deep(text):
    with refused("nesting"):
        Game.parse(text)


def test_the_nesting_limit_is_exact_and_can_be_raised(limits):
    assert Game.parse("{" * 100 + "0" + "|}" * 100) == 100
    with refused("nesting"):
        Game.parse("{" * 101 + "0" + "|}" * 101)
    limits.nesting = 101
    assert Game.parse("{" * 101 + "0" + "|}" * 101) == 101


def test_python_s_own_depth_limit_is_a_clear_refusal(limits):
    limits.nesting = 10**9
    with pytest.raises(LimitError, match="setrecursionlimit"):
        Game.parse("{" * sys.getrecursionlimit())


@pytest.mark.parametrize("check", [1, 5, 20, 60])
def test_an_interrupt_leaves_nothing_wrong_in_a_search_or_a_table(check, monkeypatch):
    queen, kayles, squares = Wythoff(), Octal("0.77"), Subtraction(n * n for n in range(1, 30))
    for work in lambda: queen.grundy((9, 9)), kayles.period, lambda: squares.sequence(3000):
        interrupt_at(monkeypatch, check)
        with pytest.raises(KeyboardInterrupt):
            work()
    oracle.assert_agrees(queen, oracle.wythoff, itertools.product(range(10), repeat=2))
    assert kayles.period() == (71, 12)
    assert squares.sequence(3000) == oracle.subtraction_values(squares.moves, 3000)


@pytest.mark.parametrize("check", [1, 5, 10, 20])
def test_an_interrupt_leaves_nothing_wrong_in_the_shared_values(check, monkeypatch):
    top = f"top {check}"  # a picture that no other test has had valued
    colours = itertools.cycle(["green", "blue", "red"])
    ends = [(0, top), (top, 1), (1, 2), (2, 0), (1, 3), (top, 3)]
    edges = tuple((u, v, colour) for (u, v), colour in zip(ends, colours))
    interrupt_at(monkeypatch, check)
    with pytest.raises(KeyboardInterrupt):
        Hackenbush(edges).value()
    assert partizan_oracle.as_pycgt(Hackenbush(edges).value()) == partizan_oracle.hackenbush(edges)


def test_a_refusal_lets_go_of_what_the_work_had_cached():
    game = Game.parse("{{1005|1003}|1001} + {1|-1}")
    watched = weakref.ref(game)
    with refused("positions"):
        game + "*1000000000"
    del game
    gc.collect()
    assert watched() is None


def test_a_spent_budget_is_not_carried_into_the_next_piece_of_work(hasty_clock):
    with refused("seconds"):
        Domineering("|".join(["." * 8] * 8)).value()
    assert str(Game.parse("{7|5} + 1")) == "{8|6}"

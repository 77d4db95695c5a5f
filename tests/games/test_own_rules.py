"""A learner's game follows its rules as they are now, however they were written or changed."""

import copy
import pickle
from dataclasses import dataclass
from functools import cache

import numpy as np
import oracle
import partizan_oracle
import pytest
from tally import Tally

from nimlib import (
    Domineering,
    GrundysGame,
    Hackenbush,
    ImpartialGame,
    LimitError,
    MockTurtles,
    Nim,
    Octal,
    Ruler,
    Staircase,
    Subtraction,
    TurningTurtles,
    Wythoff,
    game_graph,
    play,
)

GAME = """
class Mine(ImpartialGame):
    def options(self, n):
        return {}
game = Mine()
"""
TAKING = "[n - k for k in {} if k <= n]"


def cell(source, names=None):
    names = {"ImpartialGame": ImpartialGame, "cache": cache, "np": np} if names is None else names
    exec(source, names)
    return names


def losing(game):
    return [n for n in range(15) if not game.first_wins(n)]


@pytest.mark.parametrize(
    ("before", "options", "change"),
    [
        (
            "def moves(n): return [k for k in (1, 3, 4) if k < n]",
            "[n - k for k in moves(n)]",
            "def moves(n): return [k for k in (1, 3, 4) if k <= n]",
        ),
        ("M = 1, 2", TAKING.format("M"), "M = 1, 3, 4"),
        ("M = [1, 3]", TAKING.format("M"), "M.append(4)"),
        ("M = {'a': [1, 3]}", TAKING.format("M['a']"), "M['a'] += [4]"),
        ("M = np.array([1, 2, 4])", TAKING.format("M.tolist()"), "M[1] = 3"),
        ("M = np.array([1, 2, 4])", TAKING.format("M.tolist()"), "M = np.array([1, 3, 4])"),
        ("class M: takes = 1, 2", TAKING.format("M.takes"), "M.takes = 1, 3, 4"),
        ("M = 1, 2\nf = lambda: M\ng = lambda: f()", TAKING.format("g()"), "M = 1, 3, 4"),
        ("M = 1, 2\nf = cache(lambda: M)", TAKING.format("f()"), "M = 1, 3, 4"),
        ("M = [1, 3]\nf = (lambda m: lambda: m)(M)", TAKING.format("f()"), "M.append(4)"),
        ("M = [1, 3]\nf = lambda m=M: m", TAKING.format("f()"), "M.append(4)"),
        ("", TAKING.format("getattr(self, 'm', [1])"), "game.m = 1, 3, 4"),
        ("", TAKING.format("getattr(self, 'm', [1])"), "Mine.m = 1, 3, 4"),
        (
            "import ipywidgets as w; S = w.IntSlider(2)",
            TAKING.format("(1, S.value, 4)"),
            "S.value = 3",
        ),
        (
            "M = {'k': 2, 'n': [0]}\ndef f():\n M['n'] = [0]\n return 1, M['k'], 4",
            TAKING.format("f()"),
            "M['k'] = 3",
        ),
        ("", "[]", f"Mine.options = lambda self, n: {TAKING.format('(1, 3, 4)')}"),
    ],
)
def test_a_change_to_any_part_of_the_rules_is_followed(before, options, change):
    names = cell(before + GAME.format(options))
    game, right = names["game"], oracle.subtraction_values({1, 3, 4}, 14)
    assert losing(game) != [0, 2, 7, 9, 14] and game.sequence(14) != right
    cell(change, names)
    assert losing(game) == [0, 2, 7, 9, 14] and game.sequence(14) == right
    assert game.winning_moves(8) == [7]


def test_unchanged_rules_are_not_searched_again():
    names = cell(GAME.format("calls.add(n) or " + TAKING.format("(1, 2)")))
    names["calls"] = Tally()
    for n in range(100):
        names["n"] = names["k"] = n  # the notebook's own variables are no part of the rules
        names["game"].first_wins(n)
    assert names["calls"] == dict.fromkeys(range(100), 1)


@pytest.mark.parametrize("count", ["global calls; calls += 1", "self.calls += 1", "log[n] += 1"])
def test_rules_that_count_their_calls_search_once_in_each_question(count):
    names = cell(
        "from collections import Counter\ncalls, log = 0, Counter()\n"
        "class Mine(ImpartialGame):\n def __init__(self): self.calls = 0\n"
        f" def options(self, n):\n  {count}\n  return {TAKING.format('(1, 3, 4)')}"
    )
    game = names["Mine"]()
    assert game.winning_moves(300) == [296]
    assert 300 < names["calls"] + game.calls + names["log"].total() < 305


def test_a_new_game_does_not_get_old_answers_from_a_cached_helper():
    names = cell(
        f"K = 2\nf = cache(lambda n: {TAKING.format('range(1, K + 1)')})" + GAME.format("f(n)")
    )
    for most in 2, 3, 3:
        names["K"] = most
        assert names["Mine"]().sequence(7) == [n % (most + 1) for n in range(8)]
    game = names["Mine"]()
    assert game.grundy(7) == 3 and game.first_wins(7)
    assert names["f"].cache_info().hits >= 8  # unchanged rules leave the cache alone


def test_a_field_in_a_slot():
    @dataclass(slots=True)
    class UpTo(ImpartialGame):
        most: int

        def options(self, n):
            return range(max(0, n - self.most), n)

    game = UpTo(2)
    assert not game.first_wins(3)
    game.most = 3
    assert game.first_wins(3)


def test_rules_may_compare_a_position_with_a_list():
    ended = "[] if n == [1, 0] or [1] == n[1:] != [0] and not n[0] else "
    game = cell(
        GAME.format(ended + "[[k, n[1]] for k in range(n[0])] + [[n[0], k] for k in range(n[1])]")
    )["game"]
    misere = oracle.Search(oracle.nim, misere=True)
    for heaps in (1, 0), (0, 1), (1, 1), (2, 2), (2, 3):
        assert game.first_wins(list(heaps)) == misere.wins(heaps)


class OneHeap(ImpartialGame):
    def options(self, n):
        return range(n)


def test_copies_do_not_share_what_was_learnt():
    game = OneHeap()
    assert game.first_wins(1)
    for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        twin.misere = True
        assert not twin.first_wins(1) and game.first_wins(1)


def test_a_game_whose_class_was_defined_again_says_so(monkeypatch):
    game, board = OneHeap(), play(OneHeap(), 3)
    monkeypatch.setitem(
        globals(), "OneHeap", type("OneHeap", (ImpartialGame,), dict(vars(OneHeap)))
    )
    assert "⚠" not in repr(board)
    OneHeap.misere = True
    with pytest.warns(
        UserWarning, match=r"has been changed.*line that calls OneHeap.* into a new cell"
    ):
        game.first_wins(1)
    assert "has been changed" in repr(board) and "into a new cell" in repr(board)


@pytest.mark.parametrize(
    ("family", "arguments", "one"),
    [(OneHeap, (), 1), (Nim, (), [1]), (Subtraction, [{1}], [1]), (Octal, ["0.77"], [1])],
)
def test_misere_in_the_class_body(family, arguments, one):
    class Last(family):
        misere = True

    assert not Last(*arguments).first_wins(one)
    assert Last(*arguments, misere=False).first_wins(one)


def test_misere_with_an_accent_is_not_ignored():
    with pytest.raises(ValueError, match="no accent"):
        type("Last", (OneHeap,), {"misère": True})()


def one_or_two(self, size):
    return (size - take for take in (1, 2) if take <= size)


def changed(family, *arguments, **rules):
    return type("Changed", (family,), rules)(*arguments)


def assigned():
    game = Nim()
    game.cuts = one_or_two.__get__(game)
    return game


@pytest.mark.parametrize(
    "game",
    [
        changed(Nim, cuts=one_or_two),
        changed(Subtraction, {5}, cuts=one_or_two),
        changed(Subtraction, {5}, moves=(2, 1)),
        assigned(),
    ],
)
@pytest.mark.parametrize("misere", [False, True])
def test_new_cuts_switch_off_the_theorem(game, misere):
    oracle.assert_agrees(
        game.with_misere(misere), oracle.subtraction({1, 2}), oracle.all_heaps(2, 6)
    )
    assert game.sequence(4) == [0, 1, 2, 0, 1] and game.winning_cuts([5]) == [(0, 3)]
    board = play(game, (3,), analysis=True)
    assert sorted(move.position for move in board.figure.actions.values()) == [(1,), (2,)]
    assert "to move loses" in repr(board) and "nim-sum" not in repr(board)


@pytest.mark.parametrize(
    "game",
    [
        changed(Octal, "0.77", leaves=lambda self, n: [(n - 1,)]),
        changed(GrundysGame, leaves=lambda self, n: [(n - 1,)]),
        changed(TurningTurtles, turns=lambda self, head: [(head,)]),
        changed(MockTurtles, turns=Ruler.turns),
        changed(Wythoff, options=lambda self, p: oracle.nim(p)),
    ],
)
def test_each_family_gives_up_its_theorem_under_other_rules(game):
    positions = [(a, b) for a in range(1, 6) for b in range(a + 1, 7)]
    oracle.assert_agrees(game, lambda p: list(game.options(p)), positions)


def test_partizan_subclasses_keep_their_own_rules_after_a_move():
    class Cram(Domineering):
        def dominoes(self, side):
            return super().dominoes("Left") + super().dominoes("Right")

    class Anyone(Hackenbush):
        def options(self, side):
            return [self.cut(index) for index in range(len(self.edges))]

    def cram(free):
        return [after for way in (0, 1) for after in partizan_oracle.domineering_moves(free, way)]

    for board in "....", "...|...", "...|..#|...":
        wins = oracle.Search(cram).wins(partizan_oracle.free_squares(board.split("|")))
        assert Cram(board).value().outcome == ("first" if wins else "second")
    assert str(Anyone([(0, 1, "blue"), (1, 2, "red")]).value()) == "*2"
    assert len(play(Cram("..|..")).figure.actions) == 4


def test_a_cached_options_that_yields():
    class Cached(ImpartialGame):
        @cache  # noqa: B019
        def options(self, n):
            yield from (n - take for take in (1, 2) if take <= n)

    game = Cached()
    assert list(game.options(4)) == [3, 2]
    assert game.winning_moves(4) == [3] and game.grundy(4) == 1
    assert list(game.options(4)) == [3, 2]


@pytest.mark.parametrize(
    ("before", "moves", "cause"),
    [
        ("@cache\ndef f(n): yield from (1, 2)", "f(n)", "@cache on f keeps a generator"),
        ("@cache\ndef f(n): return (k for k in (1, 2))", "f(n)", "@cache on f keeps a generator"),
        ("M = reversed([1, 2])", "M", "keep a list_reverseiterator"),
        ("import itertools as i; M = i.chain([1], [2])", "M", "keep a chain"),
        ("M = map(int, '12')", "M", "keep a map"),
        ("M = (k * k for k in range(1, 4))", "M", "keep a generator"),
    ],
)
def test_moves_that_can_be_read_only_once_are_refused_every_time(before, moves, cause):
    game = cell(before + GAME.format(TAKING.format(moves)))["game"]
    for ask in game.first_wins, game.first_wins, game.winning_moves, lambda n: play(game, n):
        with pytest.raises(ValueError, match=cause):
            ask(4)


class WithLists(ImpartialGame):
    def options(self, heaps):
        return [list(option) for option in oracle.nim(tuple(heaps))]


@pytest.mark.parametrize("board", [None, "queen", "chomp"])
def test_lists_as_positions_and_options(board):
    assert WithLists().winning_moves([3, 5]) == [(3, 3)]
    assert "is P" in repr(game_graph(WithLists(), [1, 1]))
    widget = play(WithLists(), [2, 1], board=board, analysis=True)
    assert sorted(m.position for m in widget.figure.actions.values()) == [(0, 1), (1, 1), (2, 0)]
    widget.move([0, 1])
    assert "The computer wins" in repr(widget) and "⚠" not in repr(widget)


@pytest.mark.parametrize("options", ["[n[:1] + [0]]", "[n.copy()]", "n.append(1)"])
def test_rules_that_need_a_list_are_told_how_to_get_one(options):
    game = cell(GAME.format(options))["game"]
    for ask in game.first_wins, game.grundy, lambda position: play(game, position):
        with pytest.raises(ValueError, match=r"position = list\(position\)"):
            ask([1, 2])


@pytest.mark.parametrize(
    ("options", "start", "line"),
    [
        ("[n - 1, n - 2]", 30, "30, 29, 28, …, 0, -1, -2, -3, …"),
        ("[n + 1]", 0, "0, 1, 2, …, "),
        ("[(n[0] - 1, 7)]", (9, 7), "(0, 7), (-1, 7), (-2, 7)"),
    ],
)
def test_an_endless_game_shows_where_it_went(options, start, line, limits):
    limits.positions = 1000
    game = cell(GAME.format(options))["game"]
    for ask in game.first_wins, game.grundy, lambda position: game_graph(game, position):
        with pytest.raises(LimitError, match="a bound is missing") as caught:
            ask(start)
        assert line in str(caught.value)


def test_sequence_takes_one_heap_in_either_form():
    assert OneHeap().sequence(4) == WithLists().sequence(4) == [0, 1, 2, 3, 4]
    with pytest.raises(ValueError, match="tried on one heap.*exactly two heaps"):
        changed(Wythoff, options=lambda self, position: Wythoff.options(self, position)).sequence(4)


@pytest.mark.parametrize("family", [Wythoff, Staircase, Ruler, MockTurtles])
def test_sequence_refuses_a_game_that_has_no_lone_heap(family):
    with pytest.raises(ValueError, match=f"only for heap games.*not {family.__name__}"):
        family().sequence(4)


@pytest.mark.parametrize("misere", [False, True])
def test_a_search_large_enough_to_stop_at_its_first_win_is_still_right(misere):
    game = WithLists(misere)
    for heaps in (12, 13, 14), (5, 9, 12), (1, 14, 15), (15, 15, 1, 1):
        assert sorted(game.winning_moves(heaps)) == sorted(Nim(misere).winning_moves(heaps))

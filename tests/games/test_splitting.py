"""`SplittingGame`, held against search of whole positions."""

from itertools import product

import oracle
import pytest
from tally import Tally

from nimlib import CycleError, LimitError, Nim, SplittingGame, Sum, play


def lasker(n):
    return [(keep,) for keep in range(n)] + [(a, n - a) for a in range(1, n // 2 + 1)]


def thirds(n):
    """Any number of parts may be left, none included."""
    return [()] * (n == 2) + [(a, a, n - 1 - 2 * a) for a in range((n + 1) // 2)]


def cutting(sheet):
    w, h = sheet
    across = [((a, h), (w - a, h)) for a in range(2, w - 1)]
    return across + [((w, b), (w, h - b)) for b in range(2, h - 1)]


def game_of(rule, misere=None):
    class Mine(SplittingGame):
        def splits(self, part):
            return rule(part)

    return Mine(misere)


def whole(rule):
    def moves(parts):
        return [
            (*parts[:i], *left, *parts[i + 1 :]) for i, p in enumerate(parts) for left in rule(p)
        ]

    return moves


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("rule", "positions"),
    [
        (lasker, list(oracle.all_heaps(2, 3))),
        (thirds, list(oracle.all_heaps(2, 5))),
        (cutting, [(sheet, (4, 2)) for sheet in product(range(2, 7), range(2, 6))]),
    ],
)
def test_it_agrees_with_search(rule, positions, misere):
    oracle.assert_agrees(game_of(rule, misere), whole(rule), positions)


def test_laskers_nim_to_a_heap_of_1000_solves_each_part_once():
    calls = Tally()
    game = game_of(lambda n: calls.add(n) or lasker(n))
    assert game.grundy([1000]) == 999
    assert game.sequence(1000) == [0] + [n + (n % 4 == 3) - (n % 4 == 0) for n in range(1, 1001)]
    assert set(calls.values()) == {1}


def test_a_part_may_be_far_deeper_than_recursion_goes():
    assert game_of(lambda n: [[n - 1]] * (n > 0)).grundy([20_001]) == 1


def test_lists_sets_and_generators_serve_as_moves_and_parts():
    def rule(row):
        for i in range(len(row)):
            yield (list(side) for side in (row[:i], row[i + 1 :]) if side)

    assert [game_of(rule).grundy([[0] * n]) for n in range(5)] == [0, 1, 0, 1, 0]


def test_it_follows_a_change_of_rules():
    takes = [1]
    game = game_of(lambda n: [(n - take,) for take in takes if take <= n])
    assert game.sequence(3) == [0, 1, 0, 1]
    takes.append(2)
    assert game.sequence(3) == [0, 1, 2, 0]


def test_a_subclass_with_its_own_options_is_searched():
    class FirstOnly(type(game_of(lasker))):
        def options(self, parts):
            return [(keep, *parts[1:]) for keep in range(parts[0])]

    assert (FirstOnly().grundy((3, 3)), FirstOnly().sequence(3)) == (3, [0, 1, 2, 3])


def test_in_a_sum():
    both = Sum(game_of(lasker), Nim())
    assert both.grundy((3, 1)) == 4 ^ 1
    assert both.winning_moves((3, 1)) == [((1,), (1,))]
    assert both.winning_moves((3, 3)) == [((1, 2), (3,))]


def test_it_can_be_played_at_a_size_that_search_cannot_reach():
    game = game_of(lasker)
    board = play(game, (60, 61, 63), first="opponent", analysis=True)
    assert game.grundy(board.position) == 0 and "⚠" not in repr(board)


@pytest.mark.parametrize(
    ("rule", "position", "message"),
    [
        (lasker, 5, r"For the one part 5, write \[5\]"),
        (lasker, "++-", r"write \['\+\+-'\]"),
        (lambda n: None, [5], r"splits\(5\) returned None"),
        (lambda n: [n - 1], [5], r"gave the move 4.*write \[4\] for one part"),
        (lambda row: [row[1:]], ["abc"], r"gave the move 'bc'"),
        (lambda n: [[{}]], [5], "not hashable"),
        (lambda row: row.pop(), [[1, 2]], "arrives as a tuple"),
    ],
)
def test_each_usual_slip_is_named(rule, position, message):
    with pytest.raises(ValueError, match=message):
        game_of(rule).grundy(position)


def test_a_part_given_as_a_position():
    with pytest.raises(TypeError, match=r"splits\(4\).*brackets are missing"):
        game_of(cutting).grundy((4, 5))


def test_a_part_that_can_leave_itself_is_a_cycle():
    with pytest.raises(CycleError, match="3 → 3"):
        game_of(lambda n: [(a, n - a) for a in range(n)]).grundy([3])


def test_endless_moves_are_refused(limits):
    limits.seconds = 0.05
    with pytest.raises(LimitError, match="too long"):
        game_of(lambda n: iter(tuple, None)).grundy([1])


def test_misere_play_has_no_values():
    with pytest.raises(ValueError, match="normal play only"):
        game_of(lasker, misere=True).part_values([3])

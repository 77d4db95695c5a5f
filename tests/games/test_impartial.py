from itertools import product
from random import Random

import oracle
import pytest

from nimlib import GrundysGame, ImpartialGame, Nim, Octal, Ruler, Staircase, Subtraction, Wythoff
from nimlib.games.theorems import plays_as


class Graph(ImpartialGame):
    def __init__(self, arrows, misere=False):
        super().__init__(misere)
        self.arrows = arrows

    def options(self, position):
        return self.arrows[position]


class TakeOneOrTwo:
    def options(self, heaps):
        return oracle.subtraction({1, 2})(tuple(heaps))


class Mixed(TakeOneOrTwo, Nim):
    pass


class Direct(Nim):
    def options(self, heaps):
        return oracle.subtraction({1, 2})(tuple(heaps))


@pytest.mark.parametrize(("seed", "misere"), list(product(range(5), [False, True])))
def test_search_on_random_graphs(seed, misere):
    random = Random(seed)
    arrows = [random.choices(range(n), k=random.randrange(6)) if n else [] for n in range(80)]
    oracle.assert_agrees(Graph(arrows, misere), arrows.__getitem__, reversed(range(80)))


@pytest.mark.parametrize(
    "game", [Nim(), Subtraction({1}), Octal("0.77"), GrundysGame(), Wythoff(), Staircase(), Ruler()]
)
def test_grundy_refuses_misere_play_and_says_why(game):
    with pytest.raises(ValueError, match="normal play only"):
        game.with_misere(True).grundy((1, 2))


def test_sequence_and_period_refuse_misere_play():
    game = Subtraction({1, 2}, misere=True)
    for call in game.period, lambda: game.sequence(3):
        with pytest.raises(ValueError, match="normal play only"):
            call()


def test_changing_a_rule_drops_what_was_learnt():
    game = Graph([[], [0]])
    assert game.first_wins(1)
    assert not game.with_misere(True).first_wins(1)
    assert game.first_wins(1)
    game.arrows = [[], []]
    assert not game.first_wins(1)


@pytest.mark.parametrize("family", [Direct, Mixed])
def test_new_options_switch_off_every_inherited_theorem(family):
    game = family()
    oracle.assert_agrees(game, oracle.subtraction({1, 2}), oracle.all_heaps(2, 6))
    assert game.sequence(5) == [0, 1, 2, 0, 1, 2]
    assert game.winning_cuts([5]) == [(0, 3)]
    assert not game.is_move([5], [0])
    assert not plays_as(game, Nim)
    with pytest.raises(ValueError, match="options of its own"):
        game.period()


def test_a_subclass_with_the_same_options_keeps_the_theorem():
    class Renamed(Nim):
        pass

    assert Renamed().grundy([10**30]) == 10**30
    assert plays_as(Renamed(), Nim)


def test_a_winning_move_on_two_heaps_is_not_passed_off_as_a_cut():
    class Queen(Nim):
        def options(self, position):
            return oracle.wythoff(position)

    with pytest.raises(ValueError, match="use winning_moves"):
        Queen().winning_cuts((1, 1))


@pytest.mark.parametrize(
    ("options", "message"),
    [(None, r"options\(0\) returned None"), (3, "returned 3"), ([{1: 2}], "not hashable")],
)
def test_mistakes_in_options(options, message):
    with pytest.raises(ValueError, match=message):
        Graph([options]).first_wins(0)


def test_misere_must_be_true_or_false():
    for call in Nim, Nim().with_misere:
        with pytest.raises(ValueError, match="True or False, not 'no'"):
            call("no")

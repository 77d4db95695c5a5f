"""The later topics' answers, against exhaustive search of what each question shows."""

import re
from fractions import Fraction
from random import Random

import oracle
import partizan_oracle
import pycgt
import pytest

from nimlib.course.questions import DRAWN, LEVELS, LOSES, TOPICS, WINS

pytestmark = pytest.mark.parametrize("level", range(1, LEVELS + 1))


def dealt(topic, level, count=12):
    random = Random(level)
    return [TOPICS[topic](random, level) for _ in range(count)]


def numbers(text):
    return [Fraction(n) for n in re.findall(r"-?[\d/]+", text.replace("−", "-"))]


def test_wythoff(level):
    search = oracle.Search(oracle.wythoff)
    for question in dealt("wythoff", level):
        square = tuple(map(int, numbers(question.prompt)))
        assert sorted(question.answers) == search.winning_moves(square) != []
        for move in question.answers:
            assert str(tuple(sorted(move))) in question.working.text


def test_coins(level):
    rules = {"Turning": oracle.turning_turtles, "Mock": oracle.mock_turtles, "Ruler:": oracle.ruler}
    searches = {name: oracle.Search(moves) for name, moves in rules.items()}
    for question in dealt("coins", level, 4):
        search = searches[question.prompt.split()[0]]
        assert sorted(question.answers) == search.winning_moves(question.position) != []


def test_kayles(level):
    search = oracle.Search(oracle.breaking(lambda size: oracle.octal_pieces("0.77", size)))
    for question in dealt("kayles", level, 4):
        longest, *rows = map(int, numbers(question.prompt))
        values = [search.grundy((n,)) for n in range(longest)]
        assert numbers(question.given.text.partition(":")[2]) == values
        assert question.answers == (search.grundy(tuple(rows)),)


def test_hackenbush(level):
    search = oracle.Search(lambda edges: partizan_oracle.hackenbush_moves(edges, "green"))
    for question in dealt("hackenbush", level, 6):
        edges, [answer] = question.position.position.edges, question.answers
        if question.prompt.startswith("Green"):
            assert search.grundy(edges) == answer
        else:
            assert partizan_oracle.hackenbush(edges) == pycgt.number(answer)
        assert numbers(question.working.text)[-1] == answer


def test_simplest(level):
    for question in dealt("simplest", level):
        sides = (map(pycgt.number, numbers(side)) for side in question.prompt.split("|"))
        assert pycgt.game(*sides) == pycgt.number(*question.answers)


def test_draws(level):
    questions = dealt("draws", level)
    for question in questions:
        arcs = question.board.game.arcs
        outcome, _ = oracle.minimax(arcs.get, list(arcs))["a"]
        assert question.answers == ({"N": WINS, "P": LOSES, "D": DRAWN}[outcome],)
    assert {question.answers[0] for question in questions} == {WINS, LOSES, DRAWN}

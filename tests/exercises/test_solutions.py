"""Every checker passes its own solution, as it is shown to the learner."""

import re
from dataclasses import replace
from random import Random

import pytest
from bs4 import BeautifulSoup

from nimlib import Game, Octal, exercise
from nimlib.checking.program import Program
from nimlib.checking.proofs import Proof
from nimlib.checking.source import standalone
from nimlib.course.exercises import catalogue

NAMES = [name for name, item in catalogue().items() if not isinstance(item, Proof)]
PROGRAMS = [name for name in NAMES if isinstance(exercise(name), Program)]
JUNK = [-1, 2.5, "<b>`x`</b>", [], [[]], ["a", 1], {1: 2}, (0, 0), -(10**5000), object(), print]


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_passes(name):
    item = exercise(name)
    answer = item.model
    if isinstance(item, Program):
        source, cell = standalone(item.model, plain=True), {}
        assert not re.search(r"->|: (int|list|set|dict|str|tuple)\b", source)
        assert source in item.solution().text
        exec(source, cell)
        answer = cell[item.model.__name__]
    result = item.check(answer)
    assert result.status == "correct", result


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_is_not_attempted_and_junk_gets_a_message(name):
    assert exercise(name).check(...).status == "unattempted"
    assert exercise(name).check(None).status == "unattempted"
    for junk in JUNK:
        result = exercise(name).check(junk)
        assert result.status == "wrong", result
        assert "<b>`x" not in result._repr_html_()


@pytest.mark.parametrize("name", PROGRAMS)
def test_small_and_large_inputs_can_be_explained(name):
    item = exercise(name)
    large = list(item.large(Random(name)))
    for case in [*list(item.small())[:25], *large[:: len(large) // 4 + 1], large[-1]]:
        figure = item.show(*case)
        assert figure is None or 0 < len(figure.html) < 500_000


def test_hints_come_one_at_a_time():
    item = replace(exercise("nim-sum"))
    shown = [item.hint().text for _ in range(4)]
    assert [text.count("of 3,") for text in shown] == [1, 2, 3, 3]
    assert "def my_nim_sum" not in shown[1] and "def my_nim_sum" in shown[2]


@pytest.mark.parametrize("name", NAMES)
def test_each_hint_is_folded_in_the_one_before_and_none_is_in_the_text(name):
    item = exercise(name)
    result = item.check(...)
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    folds = {fold.summary.text[:8]: len(fold.find_parents("details")) for fold in page("details")}
    assert folds == {"Hint 1 o": 0, "Hint 2 o": 1, "Hint 3 o": 2, "Solution": 0}
    assert not page.select("[open]") and "could not draw" not in page.text
    assert repr(result).count("\n") == 0


def test_an_unknown_name_suggests_a_known_one():
    with pytest.raises(ValueError, match="Did you mean 'nim-sum'"):
        exercise("nimsum")


def test_an_old_answer_to_a_dropped_exercise_is_told_what_happened():
    with pytest.raises(ValueError, match="earlier edition") as raised:
        exercise("only-pairs")
    assert "Did you mean" not in str(raised.value)


def test_the_values_asked_for_are_the_true_ones():
    for notation, value in exercise("simplest-by-hand").model.items():
        assert str(Game.parse(notation)) == value


def test_the_explanation_of_dawsons_last_exception_has_the_true_values():
    g = Octal("0.137").sequence(85)
    assert f"g(51) = {g[51]} but g(85) = {g[85]}." in exercise("hasty-period").why

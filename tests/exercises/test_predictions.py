"""A prediction tells nothing until a choice is opened."""

import pytest
from bs4 import BeautifulSoup

from nimlib import predict
from nimlib.checking.predictions import Prediction
from nimlib.course.exercises import listed


@pytest.mark.parametrize("item", listed("PREDICTIONS"), ids=lambda item: item.name)
def test_each_choice_hides_its_verdict_and_the_reason(item):
    page = BeautifulSoup(predict(item.name)._repr_html_(), "html.parser")
    replies = [fold.select_one(".nim-panel").extract().text for fold in page("details")]
    assert 2 <= len(replies) <= 4 and not page.select("[open]")
    assert [reply[0] for reply in replies] == [
        "✓" if c == item.answer else "✗" for c in item.choices
    ]
    assert all(item.why.replace("`", "").split("\n\n")[-1] in reply for reply in replies)
    assert page.text == "Click your answer. " + "".join(item.choices).replace("`", "")
    assert repr(item) == f"Click your answer: {' / '.join(item.choices)}"


def test_the_right_choice_has_no_usual_place():
    places = [list(item.choices).index(item.answer) for item in listed("PREDICTIONS")]
    assert max(map(places.count, places)) < len(places) / 2


def test_an_answer_typed_in_place_of_the_name_is_told_what_to_do():
    with pytest.raises(ValueError, match="click one of the choices"):
        predict("None of them")


def test_the_answer_must_be_a_choice_and_words_stay_words():
    with pytest.raises(ValueError, match="not one of its choices"):
        Prediction(name="x", choices={"a": "", "b": ""}, answer="c", why="")
    item = Prediction(name="x", choices={"<i>": "<u>", "b": ""}, answer="<i>", why="<s>")
    assert not BeautifulSoup(item._repr_html_(), "html.parser").select("i, u, s")

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimlib import Game, Hackenbush

names = st.sampled_from(["0", "1", "-2", "1/2", "-3/4", "*", "*2", "^", "v*", "1^^", "-1*"])
notations = st.recursive(
    names,
    lambda inner: st.builds(
        lambda left, right: "{" + ", ".join(left) + " | " + ",".join(right) + "}",
        st.lists(inner, max_size=3),
        st.lists(inner, max_size=3),
    ),
    max_leaves=12,
)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("{|}", "0"),
        ("{1/4|1}", "1/2"),
        ("{ -5 | 7 }", "0"),
        ("{2|}", "3"),
        ("6/4", "3/2"),
        ("{0|0}", "*"),
        ("{0,*|0,*}", "*2"),
        ("{0|*}", "^"),
        ("{0,*|0}", "^*"),
        ("^^^", "^3"),
        ("↑ + ↓∗", "*"),
        ("⇑", "^^"),
        ("｛１，２｜３｝", "5/2"),
        ("*100", "*100"),
        ("*3 + *5", "*6"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2 -1^", "1v"),
        ("1 - -1", "2"),
        ("-{2|1}", "{-1|-2}"),
        ("±1", "{1|-1}"),
        ("+-1", "{1|-1}"),
        ("2 ± 1", "{3|1}"),
        ("2 + +-1", "{3|1}"),
        ("2+-1", "1"),
        ("{2||1|0}", "{2|{1|0}}"),
        ("{3|2||1}", "{{3|2}|1}"),
    ],
)
def test_reading_and_writing(text, written):
    assert str(Game.parse(text)) == written


@given(notations)
def test_what_is_written_reads_back(text):
    game = Game.parse(text)
    assert Game.parse(str(game)) is game
    assert Game.parse(f"{text} - ({game})") == 0


@given(st.text("{}|,()+-±*^v/012 x", max_size=14))
def test_any_text_is_a_game_or_a_clear_error(text):
    try:
        game = Game.parse(text)
    except ValueError as error:
        assert "at character" in str(error) or "nimlib.limits" in str(error)
    else:
        assert Game.parse(str(game)) is game


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a game at character 1, found the end"),
        ("{0|1", "expected ',' or '}' at character 5"),
        ("{0}", r"expected ',' or '\|' at character 3"),
        ("{0|1|2}", "one bar"),
        ("{0,|1}", "expected a game at character 4"),
        ("(1", r"expected '\)'"),
        ("1 2", "expected the end at character 3, found '2'"),
        ("1/3", "power of two"),
        ("1/0", "power of two"),
        ("0.5", "found '.5'"),
        ("star", "found 'star'"),
        pytest.param("9" * 1001, "at most 1000 digits", id="too long"),
        (3, "notation is text"),
    ],
)
def test_bad_notation(text, message):
    with pytest.raises(ValueError, match=message):
        Game.parse(text)


def test_a_value_of_millions_of_characters_has_a_short_form_that_reads_back():
    colours = ["green", "blue", "red"] * 8
    value = Hackenbush((n, n + 1, colour) for n, colour in enumerate(colours)).value()
    assert len(repr(value)) < 100 and "shortened" in repr(value)
    assert len(str(value)) < 1000 and Game.parse(str(value)) is value
    assert all(value != option for option in value.left + value.right)


def test_named_parts():
    assert Game.parse("{g2|g1} where g1={1|0}; g2={2|g1}") is Game.parse("{{2|{1|0}}|{1|0}}")
    with pytest.raises(ValueError, match="expected a game.*found 'g2"):
        Game.parse("{g2|g1} where g1={1|0}")

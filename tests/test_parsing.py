import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimlib import parse_heaps, parse_moves

SEPARATORS = [" ", ", ", "-", " - ", ";", "; ", "、", "， ", "\t", "\n", "\r\n", "\u3000"]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
SPELLINGS = [str, bin, hex, lambda n: str(n).translate(FULL_WIDTH)]


@pytest.mark.parametrize(
    "text",
    [
        "3 5 8",
        "3,5,8",
        "3, 5, 8,",
        "3-5-8",
        "3;5;8",
        "[3, 5, 8]",
        "(3,5,8)",
        "３，５，８",
        "3、5、8",
        "0b11 0b101 0b1000",
        "3\t5\t8\r\n",
        "3\r\n5\r\n8\r\n",
        "\t3\t\t5\t8\t",
        "（３，５，８）",
        "【3，5，8】",
        "3–5–8",
        "3ー5ー8",
        "[3 5 8]",
        "\ufeff3\xa05\u30008",
    ],
    ids=ascii,
)
def test_ways_to_type_3_5_8(text):
    assert parse_heaps(text) == (3, 5, 8)


@pytest.mark.parametrize(
    ("text", "heaps"),
    [("0", (0,)), ("[]", ()), ("5 0 5", (5, 0, 5)), ("100,200", (100, 200)), ("1, 200", (1, 200))],
)
def test_edge_cases(text, heaps):
    assert parse_heaps(text) == heaps


@pytest.mark.parametrize(
    ("text", "piece", "fault"),
    [
        ("3 -5 8", "-5", "negative"),
        ("3,-5", "-5", "negative"),
        ("３ －５", "-5", "negative"),
        ("3.5", "3.5", "not a whole number"),
        ("three", "three", "not a whole number"),
        ("3 五 8", "五", "not a whole number"),
        ("2³", "2³", "not a whole number"),
        ("1e3", "1e3", "not a whole number"),
        ("0b12", "0b12", "not a whole number"),
        ("[3, 5", "[3", "not a whole number"),
        ("1,000 2,000", "1,000", "one number or several"),
        ("1,000", "1,000", "one number or several"),
        ("7\t1,250", "1,250", "one number or several"),
        ("7\n1\xa0250", "1 250", "one number or several"),
        ("1\u202f250\u202f300", "1 250 300", "one number or several"),
        ("1 000", "000", "starts with 0"),
        ("0101", "0101", "0b in front"),
    ],
    ids=ascii,
)
def test_a_mistake_names_the_piece_at_fault(text, piece, fault):
    with pytest.raises(ValueError, match=f"^{re.escape(repr(piece))}.*{fault}"):
        parse_heaps(text)


@pytest.mark.parametrize("text", ["", "  \n", ", ;"])
def test_nothing_typed(text):
    with pytest.raises(ValueError, match="no number"):
        parse_heaps(text)


def test_only_text_is_read():
    with pytest.raises(ValueError, match=r"Expected text.*\[3, 5\]"):
        parse_heaps([3, 5])


def test_a_very_long_number_gets_a_short_message():
    assert parse_heaps("9" * 1000) == (10**1000 - 1,)
    with pytest.raises(ValueError, match="1000 digits") as caught:
        parse_heaps("9" * 100_000)
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize("text", ["1 3 4", "{4, 1, 3, 1}", "４、３、１", "4-3-1"], ids=ascii)
def test_moves_in_any_order_and_with_repeats(text):
    assert parse_moves(text) == (1, 3, 4)


@pytest.mark.parametrize(("text", "message"), [("1 0", "1 or more, not 0"), ("{}", "empty")])
def test_bad_moves(text, message):
    with pytest.raises(ValueError, match=message):
        parse_moves(text)


@given(
    st.lists(st.integers(0, 10**30), min_size=1),
    st.sampled_from(SEPARATORS),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["{}", " {} ", "[{}]", "({},)", "{}\n"]),
)
def test_any_heaps_in_any_style_read_back(heaps, separator, spell, frame):
    assert parse_heaps(frame.format(separator.join(map(spell, heaps)))) == tuple(heaps)


@given(st.text("0123456789 ,;-.[]()\t\n", max_size=12))
def test_no_digits_are_dropped_joined_or_invented(text):
    try:
        heaps = parse_heaps(text)
    except ValueError as error:
        assert re.match("'.+' |There is no number", str(error))
    else:
        assert heaps == tuple(map(int, re.findall("[0-9]+", text)))
        assert "." not in text


@given(st.text())
def test_any_text_gives_sizes_or_a_short_message(text):
    try:
        heaps = parse_heaps(text)
    except ValueError as error:
        assert len(str(error)) < 300 and "\n" not in str(error)
    else:
        assert all(type(size) is int and size >= 0 for size in heaps)


@pytest.mark.parametrize("text", ["1-3", "1 - 3", "{1–3}", "1-3, 7", "7 1-3", "１－３"])
def test_a_move_set_that_may_be_a_range_is_refused(text):
    with pytest.raises(ValueError, match="could be a range.*'1 2 3' or '1 3'"):
        parse_moves(text)


def test_dashes_that_cannot_mean_another_move_set():
    texts = "1-3-4", "1 - 3 - 14", "1-2", "4-1"
    assert list(map(parse_moves, texts)) == [(1, 3, 4), (1, 3, 14), (1, 2), (1, 4)]

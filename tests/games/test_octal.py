from functools import partial
from itertools import combinations_with_replacement

import oracle
import pytest

from nimlib import GrundysGame, LimitError, Octal

POSITIONS = [
    *((size,) for size in range(7, 14)),
    *(heaps for n in range(4) for heaps in combinations_with_replacement(range(1, 7), n)),
]
TWO_DIGIT_CODES = [f"{first}.{rest:02o}" for first in "04" for rest in range(64)]


@pytest.fixture(params=[0, 10**9], ids=["numpy", "plain"])
def either_way(request, monkeypatch):
    monkeypatch.setattr("nimlib.games.speed.breaking._SHORT_TABLE", request.param)


def pieces(code):
    return partial(oracle.octal_pieces, code)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("code", ["0.77", "0.137", "0.07", "0.6", "0.15", "0.0", "4.0", "4.72"])
def test_octal_games_agree_with_search(code, misere):
    oracle.assert_agrees(Octal(code, misere), oracle.breaking(pieces(code)), POSITIONS)


@pytest.mark.parametrize("misere", [False, True])
def test_grundy_s_game_agrees_with_search(misere):
    oracle.assert_agrees(GrundysGame(misere), oracle.breaking(oracle.unequal_pieces), POSITIONS)


@pytest.mark.usefixtures("either_way")
def test_values_of_every_two_digit_code():
    for code in TWO_DIGIT_CODES:
        assert Octal(code).sequence(90) == oracle.breaking_values(pieces(code), 90), code


def test_a_period_that_is_given_is_true_and_least(limits):
    limits.table = 100
    proved = 0
    for code in TWO_DIGIT_CODES:
        try:
            period = Octal(code).period()
        except LimitError:
            continue
        proved += 1
        assert period == oracle.least_period(oracle.breaking_values(pieces(code), 200)), code
    assert proved > 50


def test_a_long_run_of_zeros_is_not_taken_for_a_period():
    code = "0." + "0" * 99 + "3"
    assert Octal(code).period() == (0, 200)


@pytest.mark.usefixtures("either_way")
def test_values_too_large_for_a_byte():
    assert Octal("0." + "3" * 300).sequence(700) == [n % 301 for n in range(701)]
    code = "0." + "3" * 270 + "7"
    assert Octal(code).sequence(450) == oracle.breaking_values(pieces(code), 450)


@pytest.mark.usefixtures("either_way")
def test_grundy_s_game_far_out():
    assert GrundysGame().sequence(1300) == oracle.breaking_values(oracle.unequal_pieces, 1300)


@pytest.mark.parametrize(
    ("code", "period"),  # as listed in the tables of github.com/tczajka/octal-games
    [("0.77", (71, 12)), ("0.4", (54, 34)), ("0.45", (498, 20)), ("0.156", (3479, 349))],
)
@pytest.mark.usefixtures("either_way")
def test_published_periods(code, period):
    assert Octal(code).period() == period


def test_kayles_has_a_last_exception_at_70():
    kayles = Octal("0.77")
    assert [kayles.grundy([n]) for n in (70, 82, 82 + 12 * 10**17)] == [6, 2, 2]


def test_misere_kayles_does_not_follow_the_nim_rule():
    assert Octal("0.77").grundy([9]) == 4
    assert not Octal("0.77", misere=True).first_wins([9])


def test_a_position_is_its_non_empty_heaps_in_any_order():
    assert Octal("0.77").winning_moves([2, 0, 1]) == [(1, 1)]


def test_grundy_s_game_has_no_known_period():
    with pytest.raises(ValueError, match="open problem"):
        GrundysGame().period()


@pytest.mark.parametrize("text", ["0.77", ".77", " 0.770 ", "·77"])
def test_spellings_of_a_code(text):
    assert repr(Octal(text)) == "Octal('0.77')"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (0.77, "text in quotes"),
        ("", "needs a point"),
        ("77", "needs a point"),
        ("0.", "needs a point"),
        ("0.7a", "'0.7a'"),
        ("0.78", "0 to 7, not 8"),
        ("1.7", "0 or 4, not '1'"),
    ],
)
def test_bad_codes(code, message):
    with pytest.raises(ValueError, match=message):
        Octal(code)

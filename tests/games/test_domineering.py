from itertools import product
from random import Random

import partizan_oracle as oracle
import pytest

from nimlib import Domineering, Game


def assert_value_agrees(rows):
    value = Domineering("|".join(rows)).value()
    assert oracle.as_pycgt(value) == oracle.domineering(oracle.free_squares(rows)), rows


def test_every_3_by_3_board():
    for rows in product(map("".join, product(".#", repeat=3)), repeat=3):
        assert_value_agrees(rows)


@pytest.mark.parametrize(("height", "width"), [(1, 9), (9, 1), (2, 6), (5, 3), (4, 4)])
def test_random_boards(height, width):
    random = Random(height)
    for _ in range(15):
        assert_value_agrees(["".join(random.choices("..#", k=width)) for _ in range(height)])


def test_the_4_by_4_board():
    # CGSuite's tests give ±{0, {{2|0}, 2Tiny(2) | {2|0}, Miny(2)}}.
    hot = Game.parse("{{2|0}, 2 + {0||0|-2} | {2|0}, {2|0||0}}")
    assert Domineering("....|....|....|....").value() == Game([0, hot], [0, -hot])


def test_a_large_board_of_small_regions():
    assert Domineering("|".join([".#" * 20, ".#" * 20, "##" * 20] * 10)).value() == 200


def test_options_follow_the_rules():
    board = Domineering("..#.|....|#..#")
    for side, vertical in ("Left", True), ("Right", False):
        options = {oracle.free_squares(option.rows) for option in board.options(side)}
        assert options == set(oracle.domineering_moves(oracle.free_squares(board.rows), vertical))


@pytest.mark.parametrize("text", [".. | .#", "..\n.#", "\n  ..\r\n  .#\r\n", "..|\n.#"])
def test_spellings_of_a_board(text):
    assert Domineering(text) == Domineering("..|.#")


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("", "Row 1.*is empty"),
        ("..||..", "Row 2.*is empty"),
        ("..|.", "Row 2.*has the length 1, but row 1 has 2"),
        ("..|.x", "Row 2.*has 'x'"),
        (["..", ".."], "A board is text"),
    ],
)
def test_bad_boards(board, message):
    with pytest.raises(ValueError, match=message):
        Domineering(board)


def test_an_unknown_side():
    with pytest.raises(ValueError, match="Left, Right; not 'up'"):
        Domineering("..").options("up")

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from nimlib import Nim, Octal, Staircase, Subtraction, TurningCorners, Wythoff, mex, nim_sum
from nimlib.validation import brief, heap_sizes, one_of, whole

CONTAINERS = {
    "list": lambda: [3, 5, 7],
    "range": lambda: range(3, 8, 2),
    "generator": lambda: (n for n in (3, 5, 7)),
    "array": lambda: np.array([3, 5, 7], dtype=np.uint8),
    "float array": lambda: np.array([3.0, 5.0, 7.0]),
    "numpy scalars": lambda: list(np.array([3, 5, 7])),
    "series": lambda: pd.Series([3, 5, 7], index=[9, 8, 7]),
    "nullable series": lambda: pd.Series([3, 5, 7], dtype="Int64"),
}
FUNCTIONS = {
    "nim_sum": nim_sum,
    "mex": mex,
    "Nim": Nim().winning_moves,
    "misère Nim": Nim(misere=True).winning_moves,
    "Subtraction": Subtraction({1, 3, 4}).winning_moves,
    "one search": Subtraction({1, 3, 4}, misere=True).winning_moves,
    "move set": lambda moves: Subtraction(moves).moves,
    "Octal": Octal("0.77").winning_moves,
    "Staircase": Staircase().winning_moves,
}


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
def test_any_container_gives_the_same_answer_in_plain_ints(container):
    for function in FUNCTIONS.values():
        assert repr(function(container())) == repr(function((3, 5, 7)))


def test_numpy_integers_do_not_overflow():
    assert Wythoff().winning_moves(np.array([2**62, 2**62])) == Wythoff().winning_moves([2**62] * 2)
    assert TurningCorners().grundy(np.array([[2**32, 2**32]])) == 3 * 2**31


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
@pytest.mark.parametrize("bad", [-5, 3.5])
def test_every_function_refuses_negative_and_fractional_sizes(function, bad):
    for container in list, np.array, pd.Series:
        with pytest.raises(ValueError, match=f"whole number.*not {bad}"):
            function(container([3, bad]))


@pytest.mark.parametrize(
    "bad",
    [
        True,
        np.True_,
        "3",
        None,
        pd.NA,
        float("nan"),
        float("inf"),
        1e18,
        np.float32(2**24 + 1),
        Fraction(1, 2),
        Decimal("sNaN"),
        3j,
        [3],
    ],
    ids=repr,
)
def test_what_is_not_a_whole_number(bad):
    with pytest.raises(ValueError, match="A size must be a whole number, 0 or more"):
        whole(bad, "A size")


@pytest.mark.parametrize(
    "bad", [7, None, "3 5 8", b"358", {3: 5}, np.array(3), pd.DataFrame([[3, 5]])], ids=type
)
def test_what_is_not_a_list_of_sizes(bad):
    with pytest.raises(ValueError, match="each item is a heap size"):
        heap_sizes(bad)


def test_brief_is_short_for_any_value():
    nested = []
    for _ in range(5000):
        nested = [nested]
    for value in 10**5000, "x" * 10**6, list(range(10**5)), [["y" * 99] * 99] * 99, nested:
        assert 0 < len(brief(value)) <= 201
    assert brief((3, 5, 8)) == "(3, 5, 8)"


def test_one_of_lists_what_is_allowed():
    with pytest.raises(ValueError, match=r"The side must be one of a, b; not \['a'\]"):
        one_of(["a"], {"a": 1, "b": 2}, "The side")

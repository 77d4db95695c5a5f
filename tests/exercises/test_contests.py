"""The inputs on which `nim-course judge --try` runs a program."""

from collections import Counter

import pytest

from nimlib import judge
from nimlib.course.contests import PROBLEMS
from nimlib.judges import JUDGES


@pytest.mark.parametrize("name", JUDGES)
def test_every_input_is_within_the_problems_limits(name):
    problem = PROBLEMS[name]
    assert all(problem.allows(*case) for case in [*problem.small(), *problem.large()])


@pytest.mark.parametrize("name", ["head-start", "one-heap"])
def test_the_large_inputs_reach_the_stated_size_and_have_both_winners(name):
    problem = PROBLEMS[name]
    inputs = [problem.stdin(*case) for case in problem.large()]
    assert max(int(text.split()[0]) for text in inputs) == 10_000
    winners = Counter(judge(name, text)[0] for text in inputs)
    assert len(winners) == 2 and min(winners.values()) > 0.15 * len(inputs)

"""The Python that checks an answer in a lesson's page. test_exercises.py has the page itself."""

import json

import pytest
from page_answers import requests

from nimlib import exercise
from tools.book.live import answers, namespace
from tools.book.live.clicked import ClickedCell

REQUESTS = requests()
TYPED = [name for name, request in REQUESTS.items() if "typed" in request]
CHECK = '\nexercise("nim-sum").check(f)'
RIGHT = "def f(heaps):\n    return reduce(xor, heaps, 0)"
IMPORTS = "from functools import reduce\nfrom operator import xor"


def check(name, **changes):
    reply = json.loads(answers.check(json.dumps(REQUESTS[name] | changes)))
    statuses = [verdict["status"] for verdict in reply["verdicts"]]
    return statuses, reply["output"]["text/plain"], reply["source"]


def check_function(source, *above):
    cells = [{"code": code, "isOwn": True} for code in ("from nimlib import exercise", *above)]
    return check("nim-sum", source=source, above=cells)[:2]


@pytest.mark.parametrize("name", TYPED)
def test_a_right_answer_needs_no_quotes_and_no_outer_brackets(name):
    typed = REQUESTS[name]["typed"]
    bare = (typed[1:-1] if typed[0] in "([" else typed).replace("'", "")
    for text in typed, bare:
        statuses, words, source = check(name, typed=text)
        assert statuses == ["correct"], words
        names = {"exercise": exercise}  # A notebook, or `mark`, must find the cell right too.
        exec(source, names)
        assert exercise(name).check(names["answer"])


@pytest.mark.parametrize(
    ("name", "typed", "python"),
    [
        ("xor-by-hand", " 022 ", "22"),
        ("xor-by-hand", "２２", "22"),
        ("xor-by-hand", "16 + 4 + 2", "16 + 4 + 2"),
        ("move-by-hand", "1 10 11", "(1, 10, 11)"),
        ("move-by-hand", "1-10-11", "(1, 10, 11)"),
        ("move-by-hand", "1，10，11", "1,10,11"),
        ("powers-of-two", "16 32", "(16, 32)"),
        ("octal-code", "0.307", '"0.307"'),
        ("build-a-stalk", "“BBRRB”", '"BBRRB"'),
        ("three-quarters", "…|.#.|.##", '"...|.#.|.##"'),
        ("two-tokens-draw", "d f", '["d", "f"]'),
    ],
)
def test_other_ways_to_type_a_right_answer(name, typed, python):
    statuses, _, source = check(name, typed=typed)
    assert statuses == ["correct"] and source.startswith(f"answer = {python}\n")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Not attempted. Put your answer in place"),
        ("twenty", "must be a whole number, 0 or more, not `'twenty'`"),
        ("-22", "must be a whole number, 0 or more, not `-22`"),
        ("2^5-1", "Python reads that as 6. (It uses ^ for xor"),
        ("1/0", "raised `ZeroDivisionError"),
        ('"); print("', "must be a whole number"),
        ("(" * 500, "must be a whole number"),
    ],
)
def test_a_bad_answer_gets_a_message(typed, words):
    statuses, said, _ = check("xor-by-hand", typed=typed)
    assert "correct" not in statuses and words.replace("`", "") in said.replace("`", "")


def test_a_function_can_use_what_is_above_and_nothing_else_there_is_run():
    above = IMPORTS, "raise SystemExit", "import matplotlib_is_not_here\nunused = 1 / 0", "def ("
    assert check_function(RIGHT + CHECK, *above)[0] == ["correct"]
    statuses, words = check_function(RIGHT + CHECK)
    assert statuses == ["wrong"] and "name 'reduce' is not defined" in words


@pytest.mark.parametrize(
    ("source", "above", "words"),
    [
        ("def f(heaps)\n    return 0" + CHECK, "", "Python can't read line 1: expected ':'."),
        ("def f(heaps):\n    return 1 // 0" + CHECK, "", "this line:\n    return 1 // 0"),
        ("def f(heaps):\n    ..." + CHECK, "", "and then press Check"),
        ("print('山')\nf = sum" + CHECK, "", "Your code printed:\n    山"),
        ("2 + 2", "", "The last line gave:\n    4"),
        (f"{RIGHT}\n    {CHECK.strip()}", "", "Move it to the left edge"),
        ("display(7)", "", "Your code printed:\n    7"),
        ("%time f()", "", "works only in a notebook"),
        ("input()", "", "asked for typed input"),
        ("raise SystemExit", "", "Your code raised"),
        ("import no_such_thing", "", "This page has no module called"),
        ("f = lambda heaps: g()" + CHECK, "def g(:", "in an answer above that Python can't read"),
        ("f = g" + CHECK, "g = 1 / 0", "comes from code above, which raised"),
        ("while True:\n    pass", "", "so it was stopped"),
    ],
)
def test_trouble_is_explained(source, above, words, monkeypatch):
    if "while" in source:
        monkeypatch.setattr(namespace, "LINE_SECONDS", 0.1)
    statuses, said = check_function(source, above)
    assert words in said and "correct" not in statuses


@pytest.mark.parametrize(
    "above",
    [
        ["kit = []\ndef fill():\n    kit.append(xor)\nfill()"],
        ["kit = []", "def fill(box):\n    box.append(xor)", "fill(kit)"],
        ["def make():\n    global kit\n    kit = [xor]\nmake()"],
        ["from operator import *", "kit = [ixor]"],
        ["kit = []\nother = kit\nother.append(xor)"],
    ],
)
def test_the_readers_own_code_above_may_do_its_work_in_any_way(above):
    source = "def f(heaps):\n    return reduce(kit[0], heaps, 0)" + CHECK
    assert check_function(source, IMPORTS, *above)[0] == ["correct"]


def test_an_error_above_does_not_matter_if_the_answer_can_do_without_that_name():
    source = f"def f(heaps):\n    return reduce(table, heaps, 0)\ntable = xor{CHECK}"
    assert check_function(source, IMPORTS, "table = 1 / 0")[0] == ["correct"]


def test_a_deleted_check_is_put_back():
    function = "def my_nim_sum(heaps):\n    return 0"
    statuses, _, source = check("nim-sum", source=function)
    assert statuses == ["wrong"] and source == function + "\n\n" + CHECK.replace(
        "(f)", "(my_nim_sum)"
    )


def test_an_error_after_a_check_does_not_contradict_its_verdict():
    statuses, words = check_function(f"{RIGHT}{CHECK}\nprint(f(5))", IMPORTS)
    assert statuses == ["correct"] and "Correct" in words and "Not yet" not in words
    assert "After the check" in words and "TypeError" in words


def test_a_verdict_is_kept_when_the_last_line_shows_something_else():
    statuses, words = check_function(f"f = sum{CHECK}.case")
    assert statuses == ["wrong"] and "([1, 1],)" in words and "To see the result" in words


GAPS = "one-completion"
CALL = f'exercise("{GAPS}").check'


def after_a_click(source):
    cell = ClickedCell(GAPS, source)
    assert cell.report(cell.state) is None
    return cell.report(cell.state.step("gap", (1, "x")))["source"]


def test_a_click_changes_only_the_choices_in_its_cell():
    saved = after_a_click(f"# chosen=[1]\n{CALL}(chosen = ['a'])  # mine")
    assert saved.startswith(f'# chosen=[1]\n{CALL}(chosen = ["a", "x", ""')
    assert saved.endswith("])  # mine")


@pytest.mark.parametrize("mine", ["({'a': 'odd'})", "(chosen=[1 / 0])", "(chosen=[3])", "("])
def test_a_cell_with_no_choices_to_read_is_not_run_and_keeps_what_it_has(mine):
    first = after_a_click(CALL + mine)
    assert first.startswith(f'{CALL}{mine}\n{CALL}(chosen=["", "x"')
    assert after_a_click(first) == first

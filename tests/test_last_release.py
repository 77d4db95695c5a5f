"""What was written against the last release keeps working, and so does every worksheet's seed."""

import doctest
import pickle
import pydoc
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import nimlib
from nimlib import cli

ASK = """
import os, pickle, sys, nimlib
from nimlib.checking.source import standalone
from nimlib.exercises import listed
assert nimlib.__file__.startswith(os.getcwd())
answers = {item.name: (None, getattr(item, "model", None)) for item in listed("EXERCISES")}
for name, (_, model) in answers.items():
    if callable(model):
        answers[name] = model.__name__, standalone(model)
    else:
        answers[name] = None, repr(model)
sys.stdout.buffer.write(pickle.dumps((nimlib.__all__, answers)))
"""


def ask(release, *arguments):
    """Run a release's own code."""
    return subprocess.check_output([sys.executable, *arguments], cwd=release)


def test_its_names_are_there_and_its_exercises_take_its_answers(second_release):
    names, answers = pickle.loads(ask(second_release, "-c", ASK))
    assert [name for name in names if not hasattr(nimlib, name)] == []
    assert len(answers) == 138
    for name, (function, code) in answers.items():
        task = nimlib.exercise(name)
        if function:
            exec(code, cell := {})
            assert task.check(cell[function]).status == "correct", name
        elif code != "None":  # a proof has no model to check
            answer = eval(code, {"Fraction": Fraction, "Game": nimlib.Game})
            assert task.check(answer).status == "correct", name


def test_the_imports_that_its_manual_shows(second_release):
    pages = [second_release / "README.md", *(second_release / "docs").glob("*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    lines = [example.source for example in doctest.DocTestParser().get_examples(text)]
    exec("".join(line for line in lines if line.startswith("from nimlib")), found := {})
    assert {"Board", "Go", "NUMBER", "Playing", "Prediction", "decode"} <= found.keys()

    dotted = set(re.findall(r"\bnimlib(?:\.\w+)+", text))
    assert "nimlib.views.canvas.narrow" in dotted
    for name in dotted:
        assert pydoc.locate(name) is not None, name


@pytest.mark.parametrize("release", ["first_release", "second_release"])
def test_a_worksheets_seed_gives_the_same_questions(release, request, tmp_path):
    def questions(folder):
        key = BeautifulSoup((tmp_path / folder / "keys.html").read_bytes(), "html.parser")
        return [(section.h2.text, section.b.text) for section in key.select("section")]

    command = ["worksheet", "--seed", "7", "--students", "3", "--out"]
    ask(request.getfixturevalue(release), "-m", "nimlib", *command, tmp_path / "then")
    cli.main([*command, str(tmp_path / "now")])
    assert questions("now") == questions("then") and len(questions("now")) == 36

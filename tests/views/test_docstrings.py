"""What a learner reads when they type `?` after a picture, a board or a widget."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

import nimlib
from nimlib.course.questions import TOPICS
from nimlib.views.boards import Board, Go
from nimlib.views.canvas import Canvas, circle

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
HOMES = ("nimlib.views", "nimlib.widgets", "nimlib.course.questions")
IMPORT = re.compile(r"from (nimlib\.(?:pictures|views)\S*) import (\([^)]*\)|.*)")


def what_learners_import():
    yield from (Board, Go, Canvas, Canvas.target, Canvas.figure, circle)
    yield from (
        getattr(nimlib, name) for name, home in nimlib._HOME.items() if home.startswith(HOMES)
    )
    for path in sorted(NOTEBOOKS.glob("[0-9a][0-9]-*.ipynb")):
        for cell in json.loads(path.read_bytes())["cells"]:
            for module, names in IMPORT.findall("".join(cell["source"])):
                for name in re.findall(r"\w+", names):
                    yield getattr(import_module(module), name)


CALLABLES = list(dict.fromkeys(filter(callable, what_learners_import())))


def test_the_lessons_pictures_are_found():
    assert {"zigzag", "crossing_out", "SplitBoard", "play"} <= {c.__name__ for c in CALLABLES}


@pytest.mark.parametrize("thing", CALLABLES, ids=lambda thing: thing.__qualname__)
def test_the_help_explains_every_argument(thing):
    assert thing.__doc__
    documentation = thing.__doc__
    if inspect.isclass(thing):
        documentation += inspect.getdoc(thing.__init__)
    in_code = " ".join(re.findall(r"`([^`]*)`", documentation))
    arguments = inspect.signature(thing).parameters.keys() - {"self"}
    assert arguments - set(re.findall(r"\w+", in_code)) == set()


def test_the_help_for_a_drill_lists_every_topic():
    assert [topic for topic in TOPICS if f'"{topic}"' not in nimlib.Drill.__doc__] == []

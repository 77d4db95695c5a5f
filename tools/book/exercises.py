"""An exercise's place in a page: where to answer it, and its hints and solution.

The scripts in live/page find the `.nim-exercise` boxes, and bring them to life.
"""

import json
from html import escape
from typing import Any, NamedTuple

import nimlib
from nimlib.checking import forms
from nimlib.checking.puzzles import Puzzle
from nimlib.views.figure import prose

_WHAT_TO_TYPE = {
    forms.NUMBER.wanted: "A whole number",
    forms.NUMBERS.wanted: "Numbers, with commas or spaces between them",
    forms.WORDS.wanted: "",
}


class Place(NamedTuple):
    """The cell in which an exercise is answered."""

    name: str
    cell: str
    """Its id."""
    source: str
    """Its code, before anyone has answered."""
    isExtra: bool
    """Whether it comes after the lesson's main path."""


def script_data(data: Any) -> str:
    """Data for a script to read, in a form that can't end its element."""
    text = json.dumps(data).replace("<", r"\u003c")
    return f'<script type="application/json">{text}</script>'


def answer_box(place: Place) -> str:
    """For a typed answer or a function."""
    task, data = nimlib.exercise(place.name), {"kind": "code"}
    if isinstance(task, Puzzle):
        wanted = task.form.wanted
        data = {
            "kind": "typed",
            "keyboard": "numeric" if task.form is forms.NUMBER else "text",
            "help": prose(_WHAT_TO_TYPE.get(wanted, wanted[0].upper() + wanted[1:])),
        }
    code = f'<pre class="nim-starter">{escape(place.source)}</pre>'
    return _box(place._asdict() | data, code, folded_hints(place.name))


def proof_box(cell: str, source: str) -> str:
    """For a proof in the reader's own words, which goes in a Markdown cell."""
    return _box({"kind": "proof", "cell": cell, "source": source})


def clicked_box(place: Place, still: str, widget: Any) -> str:
    """For an exercise that is a widget, which has its own hints and solution."""
    data = place._asdict() | {"kind": "clicked", "widget": widget}
    return _box(data, f'<div class="nim-live">{still}</div>')


def _box(data: dict[str, Any], *parts: str) -> str:
    anchor = f' id="answer-{data["name"]}"' if "name" in data else ""
    return f'<div class="nim-exercise"{anchor}>{script_data(data)}{"".join(parts)}</div>'


def folded_hints(name: str) -> str:
    exercise = nimlib.exercise(name)
    parts = {f"Hint {number}": hint for number, hint in enumerate(exercise.hints, 1)}
    parts["Solution"] = exercise.solution()
    folds = "".join(
        f"<details><summary>{title}</summary>{figure._repr_html_()}</details>"
        for title, figure in parts.items()
    )
    return f'<div class="nim-answers" id="answers-{name}">{folds}</div>'

"""What the book adds to the lessons: a front page, and hints and solutions folded away."""

import json
from pathlib import Path
from typing import Any

import nimlib
from nimlib.checking.gaps import Gaps
from nimlib.classroom.lesson import checks, source

FIRST_OF_PART_TWO = "08"


def anchor(heading: str) -> str:
    """The name that JupyterLab gives a heading, so that one link serves there and here."""
    return heading.replace(" ", "-")


def front_page(notebooks: list[Path]) -> str:
    text = Path(__file__).with_name("index.md").read_text(encoding="utf-8")
    names = [notebook.stem for notebook in notebooks]
    return text.format(
        part_one="\n".join(name for name in names if name < FIRST_OF_PART_TWO),
        part_two="\n".join(name for name in names if name >= FIRST_OF_PART_TWO),
    )


def with_answers(text: str) -> str:
    """The notebook with an exercise's hints and solution after the last cell that checks it."""
    notebook = json.loads(text)
    cells = notebook["cells"]
    done = set()
    for index, cell in reversed(list(enumerate(cells))):
        names = checks(cell)
        if names:  # "Not attempted" asks the reader to run the cell, which a book cannot do
            cell["outputs"] = [out for out in cell["outputs"] if not _unattempted(out)]
        if "chosen=" in source(cell):  # of such a widget, it can show only the passage
            cell["outputs"] = [_passage(name) for name in names]
        for name in reversed(names):
            if name not in done:
                done.add(name)
                raw = {"cell_type": "raw", "id": f"answers-{name}", "source": _folded(name)}
                cells.insert(index + 1, {**raw, "metadata": {"format": "text/html"}})
    return json.dumps(notebook)


def _unattempted(output: dict[str, Any]) -> bool:
    return "".join(output.get("data", {}).get("text/plain", "")).startswith("Not attempted.")


def _passage(name: str) -> dict[str, Any]:
    exercise = nimlib.exercise(name)
    assert isinstance(exercise, Gaps)
    figure = exercise.passage().drawing()
    data = {"text/plain": figure.text, "text/html": figure._repr_html_()}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _folded(name: str) -> str:
    exercise = nimlib.exercise(name)
    parts = {f"Hint {number}": hint for number, hint in enumerate(exercise.hints, 1)}
    parts["Solution"] = exercise.solution()
    folds = "".join(
        f"<details><summary>{title}</summary>{figure._repr_html_()}</details>"
        for title, figure in parts.items()
    )
    return f'<div class="nim-answers" id="answers-{name}">{folds}</div>'

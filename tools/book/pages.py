"""What the book adds to the lessons: live widgets and exercises, links, and covered answers."""

import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

import nimlib
from nimlib.checking.gaps import Gaps
from nimlib.study.cells import checks, describe, source
from nimlib.study.lesson import Lesson
from nimlib.study.signposts import LINKS, list_in
from nimlib.views.still import is_still
from tools.book import exercises
from tools.book.live.widgets import widget_name
from tools.places import for_place

_NO_LIVE_PARTS = (
    '<p class="nim-note">This copy of the book was built without its live parts, so a board is only'
    " a picture. To play, or to do an exercise, open this lesson in JupyterLab.</p>"
)


def anchor(heading: str) -> str:
    """The name that JupyterLab gives a heading, so that one link serves there and here."""
    return heading.replace(" ", "-")


def in_lite(page: str, cell: Any = None) -> str:
    """The address of a lesson in JupyterLite, or of one of its cells, as HTML."""
    place = {"path": f"{page}.ipynb"} | ({"cell": cell["id"]} if cell else {})
    return escape(f"lite/lab/index.html?{urlencode(place)}")


def as_page(page: str, notebook: Any, widgets: Mapping[str, Any] | None) -> Any:
    """The notebook as the book shows it. Without `widgets`, the book has no live parts."""
    original, notebook = notebook, for_place(notebook, "book")
    cells = [cell for cell in notebook["cells"] if list_in(cell) != LINKS]  # the theme has those
    question = cells[0]
    for cell in cells:
        if cell["cell_type"] == "markdown" and not _is_answer(cell):
            question = cell
        address = in_lite(page, question if _is_answer(cell) else cell)  # an answer opens covered
        link = r"\1" if widgets is None else rf'<a href="{address}">\1</a>'
        cell["source"] = re.sub(r"\[([^][]+)\]\(notebook:\)", link, source(cell))
        if "outputs" in cell:
            _prepare_code(cell)
    if widgets is None:
        title, _, rest = cells[0]["source"].partition("\n")
        cells[0]["source"] = f"{title}\n\n{_NO_LIVE_PARTS}\n{rest}"
        cells = list(_with_hints(cells))
    else:
        saved = Lesson(json.dumps(for_place(original, "browser")).encode())
        cells = [
            _made_live(cell, published.role, saved, widgets.get(widget_name(page, cell)))
            for cell, published in zip(cells, describe(cells))
        ]
    notebook["cells"] = list(_with_answers_covered(cells))
    return notebook


def _is_answer(cell: Any) -> bool:
    """Does this cell give away the answer to the prediction above it?"""
    return "answer" in cell["metadata"].get("tags", [])


def _is_answered_by_clicks(cell: Any) -> bool:
    return "chosen=" in source(cell)


def _prepare_code(cell: Any) -> None:
    """Hide what a reader of the book cannot use."""
    is_folded = cell["metadata"].get("jupyter", {}).get("source_hidden", False)
    if is_folded or _is_answered_by_clicks(cell) or source(cell).startswith("predict("):
        cell["metadata"]["tags"] = [*cell["metadata"].get("tags", []), "remove-input"]
    for output in filter(is_still, cell["outputs"]):
        output["data"]["text/html"] = re.sub(r"(?<=A still picture\.</b>)[^<]*", "", _html(output))


def _html(output: Any) -> str:
    return "".join(output.get("data", {}).get("text/html", ""))


def _made_live(cell: Any, role: str, saved: Lesson, widget: Any) -> Any:
    """The cell with what the page's script needs. `saved` is the copy that holds the work."""
    kind, _, name = role.partition(":")
    blank = next((source(each) for each in saved.cells if each["id"] == cell["id"]), "")
    if kind == "proof":
        return _in_place_of(cell, exercises.proof_box(cell["id"], blank))
    if kind == "answer":
        is_extra = any(each.is_extra for each in saved.exercises() if each.name == name)
        place = exercises.Place(name, cell["id"], blank, is_extra)
        if not widget:
            return _in_place_of(cell, exercises.answer_box(place))
        [still] = filter(is_still, cell["outputs"])
        return _in_place_of(cell, exercises.clicked_box(place, _html(still), widget))
    for output in cell.get("outputs", []):
        if kind == "prediction":
            marked = f'class="nim-predict" data-cell="{cell["id"]}"'
            output["data"]["text/html"] = _html(output).replace('class="nim-predict"', marked)
        elif is_still(output):
            html = f'<div class="nim-live">{_html(output)}{exercises.script_data(widget)}</div>'
            output["data"]["text/html"] = html
    return cell


def _in_place_of(cell: Any, html: str) -> dict[str, Any]:
    metadata = {"format": "text/html", "tags": ["answer"] if _is_answer(cell) else []}
    return {"cell_type": "raw", "id": f"page-{cell['id']}", "source": html, "metadata": metadata}


def _with_hints(cells: list[Any]) -> Iterator[Any]:
    """For a plain book: each exercise as something to read, followed by its hints and solution."""
    for cell in cells:
        yield cell
        for name in checks(cell):
            # "Not attempted" asks for what this page cannot do.
            cell["outputs"] = [each for each in cell["outputs"] if not _says_not_attempted(each)]
            if _is_answered_by_clicks(cell):
                task = nimlib.exercise(name)
                cell["outputs"] = [_passage(task)] if isinstance(task, Gaps) else []
            yield _in_place_of(cell, exercises.folded_hints(name))


def _with_answers_covered(cells: list[Any]) -> Iterator[Any]:
    """The cells, with each prediction's answer in a box that the theme covers until a click."""
    runs = groupby(cells, _is_answer)
    for number, (is_answer, run) in enumerate(runs):
        if is_answer:
            yield _html_cell(f"veil-{number}", '<div class="nim-veiled">')
        yield from run
        if is_answer:
            yield _html_cell(f"veil-{number}-end", "</div>")


def _html_cell(name: str, html: str) -> dict[str, Any]:
    """A Markdown cell of HTML. A raw cell would be wrapped in a box of its own."""
    return {"cell_type": "markdown", "id": name, "source": html, "metadata": {}}


def _says_not_attempted(output: dict[str, Any]) -> bool:
    return "".join(output.get("data", {}).get("text/plain", "")).startswith("Not attempted.")


def _passage(exercise: Gaps) -> dict[str, Any]:
    figure = exercise.passage().drawing()
    data = {"text/plain": figure.text, "text/html": figure._repr_html_()}
    return {"output_type": "display_data", "data": data, "metadata": {}}

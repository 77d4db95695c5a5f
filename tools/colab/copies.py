"""A lesson as Colab needs it: it sets itself up, and relies on nothing of JupyterLab's."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nimlib.course.manifest import HELP, found_in
from nimlib.study.cells import source, tags
from nimlib.study.lesson import Lesson, as_file
from nimlib.views.still import is_still
from tools.colab import wording
from tools.colab.addresses import link

_HEADING = re.compile(r"^#{1,4} (.+)", re.MULTILINE)
_LINK_TO_A_LESSON = re.compile(r"\]\((?=[\w#])(?P<file>[\w-]+\.ipynb)?(?:#(?P<anchor>[^()\s]+))?\)")


def write_copies(lessons: Path, folder: Path, repository: str, branch: str) -> None:
    """Write a copy of each lesson into `folder`, which must be new or empty."""
    if link(repository, branch, "") is None:
        raise ValueError(
            "Colab opens notebooks only from GitHub, so the repository must be "
            f"https://github.com/OWNER/NAME, not {repository!r}."
        )
    if not re.fullmatch(r"\S+", branch):
        raise ValueError(f"{branch!r} isn't the name of a branch.")
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} isn't empty. Choose a new folder for the copies.")
    notebooks = {entry.file: _reworded(lessons / entry.file) for entry in found_in(lessons)}
    if not notebooks:
        raise ValueError(f"There are no lessons in {lessons}.")
    for name in notebooks:
        _point_links_at_colab(name, notebooks, repository, branch)
    folder.mkdir(parents=True, exist_ok=True)
    for name, notebook in notebooks.items():
        (folder / name).write_bytes(_copy(notebook, _set_up_cell(repository, branch)))


def _reworded(path: Path) -> Any:
    notebook = json.loads(path.read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"] not in wording.LEFT_OUT]
    whole_cells = wording.HELP if path.name == HELP.file else {}
    for cell in notebook["cells"]:
        cell["metadata"].pop("nim-course", None)  # its words for the book and for JupyterLite
        if cell["cell_type"] == "markdown":
            cell["source"] = whole_cells.get(cell["id"], wording.reworded(source(cell)))
        for output in filter(is_still, cell.get("outputs", [])):
            output["data"]["text/html"] = wording.reworded("".join(output["data"]["text/html"]))
    return notebook


def _point_links_at_colab(
    name: str, notebooks: dict[str, Any], repository: str, branch: str
) -> None:
    """Colab follows no relative links, and it finds a heading only by the id of its cell."""

    def in_colab(found: re.Match[str]) -> str:
        target = found["file"] or name
        if target not in notebooks:
            raise ValueError(f"{name} links to {target}, which isn't among the lessons.")
        address = f"{link(repository, branch, target)}" if found["file"] else ""
        if found["anchor"]:
            cell_id = _cells_by_anchor(notebooks[target]).get(unquote(found["anchor"]))
            if cell_id is None:
                raise ValueError(f"{name} links to #{found['anchor']}, which isn't in {target}.")
            address += f"#scrollTo={cell_id}"
        return f"]({address})"

    for cell in notebooks[name]["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _LINK_TO_A_LESSON.sub(in_colab, source(cell))


def _cells_by_anchor(notebook: Any) -> dict[str, str]:
    """The id of each heading's cell, by the name that JupyterLab gives the heading."""
    return {
        heading.replace(" ", "-"): cell["id"]
        for cell in reversed(notebook["cells"])  # so that the first of two equal headings wins
        if cell["cell_type"] == "markdown"
        for heading in _HEADING.findall(source(cell))
    }


def _set_up_cell(repository: str, branch: str) -> dict[str, Any]:
    definition = Path(__file__).with_name("set_up_cell.py").read_text(encoding="utf-8")
    return {
        "cell_type": "code",
        "id": "colab-set-up",
        "metadata": {"cellView": "form", "slideshow": {"slide_type": "skip"}},
        "source": f"{definition}\n\nset_up_the_course({repository!r}, {branch!r})",
        "execution_count": None,
        "outputs": [],
    }


def _copy(notebook: Any, set_up: dict[str, Any]) -> bytes:
    cells = [set_up, *_with_answers_in_sections(notebook["cells"])]
    for cell in cells:
        cell["metadata"]["id"] = cell["id"]  # where Colab looks for it
        if cell["metadata"].get("jupyter", {}).get("source_hidden"):
            # Colab folds the code of a form, and a title line, even an empty one, makes a form.
            cell["metadata"]["cellView"] = "form"
            cell["source"] = f"# @title\n{source(cell)}"
        cell["source"] = source(cell).splitlines(keepends=True)
    folded = [cell["id"] for cell in cells if source(cell) == wording.ANSWER_HEADING]
    metadata = notebook["metadata"] | {"colab": {"collapsed_sections": folded}}
    # With an edition of its own, nothing that we changed here is taken for a learner's work.
    return Lesson(as_file(notebook | {"cells": cells, "metadata": metadata})).published().data


def _with_answers_in_sections(cells: list[Any]) -> Iterator[Any]:
    """The cells, with each prediction's answer in a section of its own, which Colab can fold.

    A section lasts until the next heading, so one is added wherever the lesson has none.
    """
    after_an_answer = False
    for is_answer, group in groupby(cells, lambda cell: "answer" in tags(cell)):
        first, *rest = group
        has_heading = first["cell_type"] == "markdown" and _HEADING.match(source(first))
        if is_answer:
            yield _heading(f"answer-{first['id']}", wording.ANSWER_HEADING)
        elif after_an_answer and not has_heading:
            yield _heading(f"before-{first['id']}", wording.AFTER_THE_ANSWER)
        yield from (first, *rest)
        after_an_answer = is_answer


def _heading(cell_id: str, text: str) -> dict[str, Any]:
    metadata = {"slideshow": {"slide_type": "skip"}}
    return {"cell_type": "markdown", "id": cell_id, "metadata": metadata, "source": text}

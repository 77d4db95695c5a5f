"""Checking that every picture of a lesson reaches its page. myst-nb drops what it cannot show."""

import json
import re
from pathlib import Path
from typing import Any

from nimlib.study.cells import source
from nimlib.study.lesson import read
from nimlib.views.still import WIDGET_VIEW, without_views


def with_stills(path: Path) -> bytes:
    """The lesson with each widget as its still picture. One with an output missing is refused."""
    if (lesson := read(path)) is None:
        raise ValueError(f"{path} cannot be read as a notebook.")
    notebook = json.loads(lesson.data)
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] != "code":
            continue
        cell["outputs"] = without_views(cell["outputs"])
        if fault := _fault_in(cell):
            raise ValueError(f"Cell {number} of {path.name} {fault}. Run python start.py refresh.")
    return lesson.data if notebook["cells"] == lesson.cells else json.dumps(notebook).encode()


def _fault_in(cell: Any) -> str | None:
    """Why a code cell's outputs can't go in the book, if they can't."""
    outputs = cell["outputs"]
    if source(cell).strip() and not outputs and not cell["execution_count"]:
        return "has not been run"
    if any(output["output_type"] == "error" for output in outputs):
        return "ended in an error"
    if any(WIDGET_VIEW in output.get("data", {}) for output in outputs):
        return "has a widget with no picture"
    return None


def lost_pictures(path: Path, site: Path) -> list[str]:
    """Each stored picture that the lesson's page lacks, as "lesson: description"."""
    page = (site / f"{path.stem}.html").read_text(encoding="utf-8")
    stored = (
        "".join(output.get("data", {}).get("text/html", ""))
        for cell in json.loads(path.read_bytes())["cells"]
        for output in cell.get("outputs", [])
    )
    pictures = re.findall(r'<img src="([^"]*)" alt="([^"]*)"', "".join(stored))
    return [f"{path.name}: {words}" for picture, words in pictures if picture not in page]

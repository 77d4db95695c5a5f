"""A lesson's words for the place where it is read.

A notebook's own text is for JupyterLab on a computer. Where that would be untrue in the book or in
JupyterLite, the cell's metadata has other words: see docs/writing-a-lesson.md.
"""

from copy import deepcopy
from typing import Any, Literal

from nimlib.study.cells import source

Place = Literal["book", "browser"]
_KEY = "nim-course"


def for_place(notebook: dict[str, Any], place: Place) -> dict[str, Any]:
    """A copy of the notebook, with this place's words in its cells."""
    notebook = deepcopy(notebook)
    notebook["cells"] = [cell for cell in notebook["cells"] if _reword(cell, place)]
    return notebook


def _reword(cell: dict[str, Any], place: Place) -> bool:
    """Returns whether the cell belongs in this place."""
    variants = cell["metadata"].pop(_KEY, {})
    if unknown := variants.keys() - {"book", "browser"}:
        raise ValueError(f"Cell {cell['id']} has words for {min(unknown)!r}, which is no place.")
    words = variants.get(place, {})
    text = words if isinstance(words, str) else source(cell)
    for old, new in ({} if isinstance(words, str) else words).items():
        if text.count(old) != 1:
            raise ValueError(
                f"Cell {cell['id']} rewords {old!r} for the {place}, "
                f"but has that phrase {text.count(old)} times."
            )
        text = text.replace(old, new)
    cell["source"] = text.splitlines(keepends=True)
    return bool(words != "")

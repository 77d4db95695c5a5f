"""The teaching guide's 50-minute lecture as one deck, put together from the lessons' own slides."""

import json
import os
import re
from pathlib import Path
from typing import Any

from nimlib.study import originals
from nimlib.study.cells import checks, source
from nimlib.study.files import delivered, note_delivered, unused_name, write
from nimlib.study.folder import replace_if_unchanged
from nimlib.study.lesson import Lesson, read

NAME = "lecture.ipynb"
PLAN = {
    "00": ["00 · Start here"],
    "01": ["Two tiny games", "P and N", "Working backwards"],
    "02": [
        *("Three heaps", "Powers of two", "Binary", "Inside the P-positions", "The nim-sum"),
        "Adding without carrying",
    ],
    "03": [
        *("Heaps of 3, 5 and 8", "A recipe in four steps", "A whole game"),
        *("Why it always works", "Bouton's theorem", "Your revenge"),
    ],
}
"""The sections of each lesson. Their exercises are left out, and any slide tagged `ASIDE`."""
ASIDE = "not-in-lecture"


def lecture() -> Lesson:
    cells, lessons = [], {name[:2]: (name, lesson) for name, lesson in originals.lessons().items()}
    for number, sections in PLAN.items():
        name, lesson = lessons[number]
        if lesson is None:
            raise ValueError(originals.no_fresh_copy(name))
        notebook = json.loads(lesson.data)
        cells += [c | {"id": f"{number}-{c['id']}"} for c in _taken(notebook["cells"], sections)]
    for cell in cells:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
        # A cell that only continues a slide would take a press that shows nothing new.
        cell["metadata"].setdefault("slideshow", {"slide_type": "fragment"})
    return Lesson(json.dumps(notebook | {"cells": cells}).encode()).published()


def deliver(folder: Path) -> tuple[Path, list[str]]:
    """Put the lecture in a folder. Returns its file, and anything to tell the lecturer.

    Editing a deck is mostly cutting and reordering, which a new edition would undo. So an edited
    one stays as it is, and the new edition is put beside it, once.
    """
    path, new = folder / NAME, lecture()
    if not os.path.lexists(path):
        write(path, new.data)
    replace_if_unchanged(path, new)
    theirs, entry = read(path), f"{NAME} {new.edition}"
    if (theirs and theirs.edition == new.edition) or entry in delivered(folder):
        return path, []
    write(copy := unused_name(path, "new-edition"), new.data)
    note_delivered(folder, entry)
    note = f"You have changed {NAME}, so it was kept. Its new edition is {copy.name}"
    return path if theirs else copy, [note]


def _taken(cells: list[Any], sections: list[str]) -> list[Any]:
    slides: list[list[Any]] = []
    for cell in cells:
        if cell["metadata"].get("slideshow", {}).get("slide_type") == "slide":
            slides.append([])
        slides[-1].append(cell)
    taken, section = [], ""
    for slide in slides:
        if heading := re.match(r"##? (.*)", source(slide[0])):
            section = heading[1]
        aside = ASIDE in slide[0]["metadata"].get("tags", []) or any(map(checks, slide))
        if section in sections and not aside:
            taken += slide
        elif slide is slides[0]:  # it ends with the imports, which no slide shows
            taken += [cell for cell in slide if cell["cell_type"] == "code"]
    return taken

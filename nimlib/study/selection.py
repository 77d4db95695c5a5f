"""Which of the course's lessons belong in a folder."""

from pathlib import Path

from nimlib.study import originals
from nimlib.study.lesson import Lesson


def lessons_for(folder: Path) -> dict[str, Lesson | None]:
    """The lessons that belong in `folder`, by file name, in the course's order."""
    return originals.lessons()

"""The course's own lessons, as they were published."""

import subprocess
from pathlib import Path

from nimlib.course.manifest import ENTRIES
from nimlib.study.lesson import Lesson, parse, read

WORKING_COPY = "my-lessons"
"""The learner's folder in a checkout."""
_PACKAGE = Path(__file__).resolve().parents[1]


def lessons_folder() -> Path:
    """Inside the package when it came from a wheel, and beside it in a checkout."""
    for folder in (_PACKAGE / "lessons", _PACKAGE.parent / "notebooks"):
        if any(folder.glob("*.ipynb")):
            return folder
    raise ValueError(f"The lessons are missing from {_PACKAGE}: install the course again.")


def is_source(folder: Path) -> bool:
    """Is this the folder of the course's own lessons?"""
    return folder.resolve() == lessons_folder().resolve()


def is_working_copy(folder: Path) -> bool:
    """Is this the folder that start.py opens?"""
    return _in_checkout() and folder.resolve() == lessons_folder().with_name(WORKING_COPY).resolve()


def lessons() -> dict[str, Lesson | None]:
    """Each lesson and appendix as published, by file name, in the course's order.

    A lesson is None if someone has changed its file, and git doesn't have the original.
    """
    names = {path.name for path in lessons_folder().iterdir()} | set(git_names("ls-files"))
    # The package on a site has only the lessons that its teacher chose.
    return {entry.file: _published(entry.file) for entry in ENTRIES if entry.file in names}


def no_fresh_copy(name: str) -> str:
    return (
        f"The course's own {name} has been changed, in {lessons_folder()}, so there is no "
        "fresh copy to give. Download the course again, and put its file there."
    )


def _published(name: str) -> Lesson | None:
    """In a checkout, a learner may have worked in the file itself. Then git has the original."""
    lesson = read(lessons_folder() / name)
    if not _in_checkout():
        return lesson and lesson.published()
    intact = lesson if lesson and lesson.edition == lesson.digest else None
    if intact and not intact.saved:
        return intact
    for revision in ("HEAD", "@{upstream}"):
        committed = parse(git_output("show", f"{revision}:./{name}"))
        if committed and not committed.saved:
            return committed.published()
    return intact


def _in_checkout() -> bool:
    return lessons_folder().name == "notebooks"


def git_output(*arguments: str) -> bytes:
    """What git prints in the lessons' folder. Nothing if it fails, or there is no git."""
    if not _in_checkout():
        return b""
    try:
        done = subprocess.run(["git", *arguments], cwd=lessons_folder(), capture_output=True)
    except OSError:
        return b""
    return b"" if done.returncode else done.stdout


def git_names(command: str, *arguments: str) -> list[str]:
    return git_output(command, "-z", *arguments).decode(errors="replace").split("\0")[:-1]

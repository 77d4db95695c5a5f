"""A teacher's choice of lessons: reading it, remembering it, and fitting the lessons to it.

A choice is a list of the manifest's entries, in the course's order. It always has the whole
appendix, because every lesson links to the primers.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from nimlib.course.manifest import APPENDIX, BY_FILE, ENTRIES, LESSONS, PARTS, Entry, find
from nimlib.study import originals
from nimlib.study.course_map import as_output, draw_map, stored_maps, untouched_row
from nimlib.study.files import require_folder, write
from nimlib.study.lesson import Lesson, as_file
from nimlib.study.signposts import with_signposts
from nimlib.validation import brief
from nimlib.views.figure import listing

CHOICE_FILE = "chosen-lessons.txt"
"""It isn't a hidden file, since those are easily left out of a zip."""
_CHOICE_HEADER = """\
# The lessons that belong in this folder. nim-course adds no others.
# To change them: nim-course copy FOLDER --lessons 00-03,07 (or --lessons all)
"""

Lessons = dict[str, Lesson | None]


def parse_choice(text: str) -> list[Entry]:
    """The entries that a text such as "00-03,07", "part1,17" or "all" chooses.

    >>> [entry.number for entry in parse_choice("7, 1-3")][:5]
    ['01', '02', '03', '07', 'A1']
    """
    words = re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split()
    named = {entry for word in words for entry in _named_by(word)}
    if named.isdisjoint(LESSONS):
        raise ValueError(f"Choose at least one lesson. {_how_to_choose()}")
    return [entry for entry in ENTRIES if entry in named or entry.part == APPENDIX]


def _named_by(word: str) -> list[Entry]:
    if word.lower() == "all":
        return ENTRIES
    if entry := find(word):
        return [entry]
    if in_part := [entry for entry in ENTRIES if entry.part.name == word.lower()]:
        return in_part
    start, _, end = word.partition("-")
    first, last = find(start), find(end)
    if not (first and last):
        raise ValueError(f"{brief(word)} is not a lesson, a range or a part. {_how_to_choose()}")
    if ENTRIES.index(first) > ENTRIES.index(last):
        raise ValueError(f"The range {brief(word)} runs backwards. Write it as {end}-{start}.")
    return ENTRIES[ENTRIES.index(first) : ENTRIES.index(last) + 1]


def _how_to_choose() -> str:
    numbers = [entry.number for entry in LESSONS if entry.number]
    names = [entry.stem for entry in LESSONS if not entry.number]
    names += [part.name for part in PARTS if part != APPENDIX]
    return (
        f"Give numbers from {numbers[0]} to {numbers[-1]}, as in 00-03,07, "
        f"or any of {', '.join(names)} and all."
    )


def describe_choice(chosen: Sequence[Entry]) -> list[str]:
    """Lines that tell a teacher what they chose, and which prerequisites they left out."""
    if list(chosen) == ENTRIES:
        return []
    lessons = [entry for entry in chosen if entry in LESSONS]
    names = [entry.short_name for entry in lessons]
    lines = [f"Lessons chosen: {_in_words(names)}. The appendix comes with them."]
    for entry in lessons:
        if missing := [name for name in entry.needs if name not in names]:
            lines.append(
                f"Lesson {entry.short_name} draws on {_in_words(missing)}, which you left out."
            )
    return lines


def _in_words(names: list[str]) -> str:
    return listing(names, most=len(names))


def remember_choice(folder: Path, chosen: Sequence[Entry]) -> list[str]:
    """Make this the folder's choice. Returns lines that describe it. No lesson is deleted."""
    require_folder(folder)
    if originals.is_source(folder):
        raise ValueError(f"{folder} holds the course's own lessons: name another folder.")
    path = folder / CHOICE_FILE
    if list(chosen) != ENTRIES:
        names = "".join(f"{entry.stem}\n" for entry in chosen if entry in LESSONS)
        write(path, f"{_CHOICE_HEADER}{names}".encode())
    elif path.exists():
        write(path, f"{_CHOICE_HEADER}all\n".encode())
    lines = describe_choice(chosen)
    others = [entry for entry in LESSONS if entry not in chosen]
    if left := [entry.short_name for entry in others if (folder / entry.file).exists()]:
        lines.append(
            f"Not chosen, but still in the folder: {_in_words(left)}. "
            "Nothing is deleted for you, so remove any that you don't want to hand out."
        )
    return lines


def chosen_in(folder: Path) -> list[Entry]:
    """The choice that the folder remembers. Without one, it has the whole course."""
    path = folder / CHOICE_FILE
    if not path.is_file():
        return ENTRIES
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        return parse_choice(",".join(line.partition("#")[0] for line in lines))
    except ValueError as error:
        raise ValueError(f"Correct {path}, or delete it to have every lesson. {error}") from None


def lessons_for(folder: Path) -> Lessons:
    """The lessons that belong in `folder`, by file name, in the course's order."""
    return fitted(originals.lessons(), chosen_in(folder))


def fitted(lessons: Lessons, chosen: Sequence[Entry]) -> Lessons:
    """The chosen ones among `lessons`, with no link to the rest.

    A lesson whose text changes on the way is simply another edition.
    """
    if list(chosen) == ENTRIES:
        return lessons
    kept = {entry.file: lessons[entry.file] for entry in chosen if entry.file in lessons}
    rows = [
        untouched_row(entry, lesson)
        for entry in LESSONS
        if (lesson := kept.get(entry.file)) is not None
    ]
    course_map = draw_map(rows)
    result: Lessons = dict.fromkeys(kept)
    for name, lesson in kept.items():
        if lesson is not None:
            notebook = json.loads(lesson.data)
            notebook["cells"] = with_signposts(notebook["cells"], BY_FILE[name], chosen)
            for cell in notebook["cells"]:
                for output in stored_maps(cell):
                    output["data"] = as_output(course_map)
            result[name] = Lesson(as_file(notebook)).published()
    return result

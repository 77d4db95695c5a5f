"""Whose hand-in is this? Matching the names of files to a class list.

A wrong match is worse than none. So a student's whole name has to fill a whole field of the path,
and whatever could belong to two students is given to neither.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from nimlib.course.manifest import ENTRIES
from nimlib.teaching.headings import folded
from nimlib.teaching.marking.hand_ins import File, Name

_MOODLE = re.compile(r"(?P<who>.+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<who>[^_\s\d]+)(_late)?_(?P<id>\d+)_\d+_", re.IGNORECASE)
_BLACKBOARD = re.compile(r".*_(?P<who>(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}")
_RECEIPT = re.compile(r"Name: (?P<name>.+) \((?P<id>[^()]+)\)")
"""Blackboard names files by username, and adds a text file that begins with this line."""

_EXTENSIONS = re.compile(r"(\.(ipynb|json|txt|zip|pdf|docx?|html?|py|rar|7z))+$", re.IGNORECASE)
_TITLES = re.compile("|".join([*(re.escape(entry.stem) for entry in ENTRIES), "nim-course-work"]))
_BETWEEN_FIELDS = re.compile(r"\d+|\s[-–—]\s|[()\[\]（）]")
_ABOUT_THE_WORK = re.compile(
    r"(?<![^\W_])(hw|homework|assignment|lesson|week|nim|work|copy of)(?![^\W_])", re.IGNORECASE
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ß": "ss"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def owners(
    names: Iterable[Name], students: Sequence[str], other_files: Iterable[File]
) -> dict[Name, tuple[list[int], bool]]:
    """For each name: the positions in `students` of those it fits, and whether that is certain."""
    class_list = _ClassList(students, _usernames(other_files))
    found = {name: class_list.match(name) for name in names}
    accounts = defaultdict(set)
    for fitting, account in found.values():
        if account and len(fitting) == 1:
            accounts[fitting[0]].add(account)
    # Two accounts under one name are two people, and one of them is missing from the list.
    return {
        name: (fitting, len(fitting) == 1 and len(accounts[fitting[0]]) <= 1)
        for name, (fitting, _) in found.items()
    }


class _ClassList:
    def __init__(self, students: Sequence[str], usernames: dict[str, str]) -> None:
        self._usernames = usernames
        self._by_spelling: dict[str, set[int]] = defaultdict(set)
        for position, student in enumerate(students):
            for spelling in _spellings(student) | _spellings(student.lower().translate(_UMLAUTS)):
                self._by_spelling[spelling].add(position)

    def match(self, name: Name) -> tuple[list[int], str | None]:
        """The students whom this name fits, and the platform's account if it shows one."""
        parts = [unicodedata.normalize("NFC", part) for part in name]
        for part in parts:
            # The platform knows who handed it in, whatever the student called the file.
            if found := _MOODLE.match(part) or _BLACKBOARD.match(part) or _CANVAS.match(part):
                full_name = self._usernames.get(found["id"], "")
                return self._fitting([found["who"], found["id"], full_name]), found["id"]
        return self._fitting(field for part in parts for field in _fields(part)), None

    def _fitting(self, fields: Iterable[str]) -> list[int]:
        spellings = {spelling for field in fields for spelling in _spellings(field)}
        return sorted({position for s in spellings for position in self._by_spelling.get(s, ())})


def _fields(part: str) -> list[str]:
    """The stretches of a file's or folder's name that could be the whole of a person's name."""
    stem = _EXTENSIONS.sub("", part)
    fields = _BETWEEN_FIELDS.split(_TITLES.sub("0", stem))
    shorter = [piece for field in fields for piece in _ABOUT_THE_WORK.sub("0", field).split("0")]
    numbers = re.findall(r"[A-Za-z]*\d{4,}[A-Za-z]*", stem)  # for a list of students' numbers
    return [stem, *fields, *shorter, *numbers]


def _spellings(name: str) -> set[str]:
    """Without case, accents or spaces, and with the family name either first or last."""
    pieces = re.split(r"[\s_.,，、・·-]+", name.lower().translate(_PLAIN_LETTERS))
    words = list(filter(None, map(folded, pieces)))
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _usernames(files: Iterable[File]) -> dict[str, str]:
    """The name that goes with each username, from Blackboard's receipts."""
    names = {}
    for name, path in files:
        found = _BLACKBOARD.match(name[-1])
        if found and name[-1] == f"{found[0]}.txt":
            with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
                if receipt := _RECEIPT.match(file.readline(500)):
                    names[receipt["id"]] = receipt["name"]
    return names

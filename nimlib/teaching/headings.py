"""The headings that a class list may have over its names, and the row in which they are."""

import re
import unicodedata
from collections.abc import Callable, Sequence

Rows = dict[int, list[str]]
"""The rows that aren't empty, by their numbers in the file."""

EMAIL = re.compile(r"\S@\S+\.\w")
_WORDS = {
    "name": """name names fullname student students studentname studentsname studentfullname
        displayname adsoyad adısoyadı advesoyad isim öğrenci öğrenciadısoyadı nom nombre
        firstnamelastname firstnamesurname lastnamefirstname
        姓名 学生姓名 學生姓名 名字 氏名 学生氏名 名前 이름 성명""",
    "given": """first firstname firstnames givenname givennames forename forenames ad adı öğrenciadı
        vorname prénom 名""",
    "family": """last lastname surname familyname soyad soyadı soyisim öğrencisoyadı nachname
        nomdefamille apellido apellidos 姓 姓氏 苗字 氏 성 성씨""",
}
_ABOUT_FAMILY = re.compile("famil|surname|lastname|soyad|soyisim|apellido|cognome|姓(?!名)")
_ALSO_PEOPLES_NAMES = {"ad", "adi", "nom", "first", "last"}
_ROLES = {"student", "ogrenci", "teacher", "instructor", "ta", "auditor"}
_MOST_TITLES = 10


def folded(heading: str) -> str:
    """Without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", heading).lower().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


_PARTS = {folded(word): part for part, words in _WORDS.items() for word in words.split()}


def part_of_name(heading: str) -> str:
    """What a column holds: "name", "given" or "family". It's "" if we don't know the heading."""
    return _PARTS.get(folded(re.sub(r"\(.*\)|（.*）", "", heading)), "")


def is_only_a_heading(words: str) -> bool:
    """Is this a heading for names that couldn't also be someone's name?"""
    return bool(part_of_name(words)) and words.lower() not in _ALSO_PEOPLES_NAMES


def may_hide_family_names(heading: str) -> bool:
    """Is it a heading that we don't know, but that looks like one for family names?"""
    return not part_of_name(heading) and bool(_ABOUT_FAMILY.search(folded(heading)))


def heading_row(rows: Rows, is_wanted: Callable[[str], object] = part_of_name) -> int:
    """Its number, or 0. A title such as "Students" gives way to a wider row below it."""
    ranks = {}
    for number, row in list(rows.items())[:_MOST_TITLES]:
        found = [
            cell
            for index, cell in enumerate(row)
            if is_wanted(cell) and not _is_one_of_the_roles(rows, row, index)
        ]
        if is_wanted is part_of_name and _may_be_a_student(rows, number, found):
            continue
        if found and not any(map(EMAIL.search, row)):
            ranks[number] = len(found), filled(row)
    return max(ranks, key=ranks.__getitem__, default=0)


def filled(row: Sequence[str]) -> int:
    """How many of its cells aren't empty."""
    return len([cell for cell in row if cell])


def _may_be_a_student(rows: Rows, number: int, found: list[str]) -> bool:
    """Some headings are people's names too. Alone, "Adi" is a person; only "Adı" is a heading."""
    if len(found) != 1 or found[0].lower() not in _ALSO_PEOPLES_NAMES:
        return False
    above = (row for other, row in rows.items() if other < number)
    return found[0].lower() == "adi" or any(filled(row) >= filled(rows[number]) for row in above)


def _is_one_of_the_roles(rows: Rows, row: list[str], index: int) -> bool:
    """The word "Student" may head the names, or be an entry in a column of roles."""
    others = (other[index] for other in rows.values() if other != row and index < len(other))
    return folded(row[index]) in _ROLES and any(folded(cell) in _ROLES for cell in others)

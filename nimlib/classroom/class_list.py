"""The students' names, from a plain list or from a table as a registry exports it."""

import csv
import io
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Sequence

from nimlib.validation import brief

Rows = dict[int, list[str]]
"""Those that are not empty, by their numbers in the file."""

_HEADINGS = {
    "full": """name names fullname student students studentname studentsname studentfullname
        displayname adsoyad adısoyadı advesoyad isim öğrenci öğrenciadısoyadı nom nombre
        firstnamelastname firstnamesurname lastnamefirstname
        姓名 学生姓名 學生姓名 名字 氏名 学生氏名 名前 이름 성명""",
    "first": "first firstname firstnames givenname givennames forename forenames ad adı öğrenciadı "
    "vorname prénom 名",
    "last": "last lastname surname familyname soyad soyadı soyisim öğrencisoyadı nachname "
    "nomdefamille apellido apellidos 姓",
}
_EMAIL = re.compile(r"\S@\S+\.\w")
_NUMBER = re.compile(r"[A-Za-z]{0,3}[\d\s.,:/%+-]*\d[\d\s.,:/%+-]*[A-Za-z]?")
_NOT_A_NAME = re.compile(
    r"(totals?|(class )?average|toplam|合计|合計|date|points( possible)?|student, test)?|.*[:：].*",
    re.I,
)
"""Labels and sums, and the rows that Canvas and Google Classroom add."""
_IN_A_ROLE_COLUMN = {"student", "ogrenci", "teacher", "instructor", "ta", "auditor"}
_TITLE_ROWS = 10
_SAVE_AS = 'In Excel, choose Save As and "CSV UTF-8"'


def read_names(
    data: bytes,
    suffix: str = "",
    columns: Sequence[str] = (),
    encoding: str | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> list[str]:
    """`columns` are headings or numbers, to be joined. `say` is told what was chosen or skipped."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        names = _from_table(_sheet(data, say), columns, say)
    else:
        text = _decoded(data, encoding)
        if re.search("(?i)<table", text):  # as some registries' ".xls" files are
            raise ValueError(f"The file of names is a web page. {_SAVE_AS}.")
        separator = max(",;\t|，", key=lambda separator: _merit(_split(text, separator)))
        rows = _split(text, separator)
        if columns or _heading_row(rows) or not _is_plain(text, rows, suffix.lower()):
            names = _from_table(_split(text, separator, strict=True), columns, say)
        else:
            names = list(filter(None, map(_unquoted, text.splitlines())))
            if any(re.search(r"[\d@]", name) for name in names):
                say("Each line was taken whole as a name, though some hold numbers or addresses.")
    if not names:
        raise ValueError("The list of names is empty: write one name on each line.")
    return names


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        raise ValueError(f"There is no text encoding called {brief(encoding)}.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"Line {line} of the names is not {encoding or 'UTF-8'}. {_SAVE_AS}. Or name the "
            "file's own encoding: --encoding cp1252 (Western), cp1254 (Turkish), gbk (Chinese) "
            "or cp932 (Japanese)."
        ) from None


def _tidy(words: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f\ufeff\u200b]", " ", words).split())


def _unquoted(line: str) -> str:
    """A spreadsheet of one column may put quotes round a name, and empty cells after it."""
    name = _tidy(line).rstrip(",; ")
    return name[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', name) else name


def _split(text: str, separator: str, strict: bool = False) -> Rows:
    lines, rows, number = io.StringIO(text.lstrip("\ufeff"), newline=""), {}, 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, row in enumerate(reader, 1):
            rows[number] = list(map(_tidy, row))
    except csv.Error:
        raise ValueError(f"Row {number + 1} has quotes that do not pair up. {_SAVE_AS}.") from None
    return {number: row for number, row in rows.items() if any(row)}


def _merit(rows: Rows) -> tuple[int, int]:
    """Of a separator: the headings that it gives, and then how many rows are as wide."""
    widths, headings = Counter(map(len, rows.values())), len(rows.get(_heading_row(rows), ()))
    usual = max((count for width, count in widths.items() if width > 1), default=0)
    return headings, widths[headings] if headings else usual


def _sheet(data: bytes, say: Callable[[str], None]) -> Rows:
    """The sheet that a workbook opens at, unless only another has a heading for names."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles
            book = load_workbook(io.BytesIO(data), data_only=True)
    except Exception:  # which depends on how the file is broken
        raise ValueError(f"The file of names is neither text nor .xlsx. {_SAVE_AS}.") from None
    found = {}
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        table = (["" if v is None else _tidy(str(v)) for v in row] for row in sheet.values)
        if rows := {n: row for n, row in enumerate(table, 1) if any(row)}:
            found[sheet.title] = rows
    title = max(found, key=lambda title: bool(_heading_row(found[title])), default="")
    if len(found) > 1:
        say(f"The workbook has {len(found)} sheets. The one read is {brief(title)}.")
    if found and any(row.hidden for row in book[title].row_dimensions.values()):
        say("Its hidden rows were read too. Delete any that should have no sheet.")
    return found.get(title, {})


def _is_plain(text: str, rows: Rows, suffix: str) -> bool:
    """Is each line only a name? Whoever types "Demir, Ada" leaves a space after the comma."""
    width = max((len(_trimmed(row)) for row in rows.values()), default=1)
    if width == 1 or _EMAIL.search(text):
        return width == 1
    numbers = any(_NUMBER.fullmatch(cell) for row in rows.values() for cell in row)
    if not re.search(r"[;\t|]|,\S", text):
        return width == 2 or not numbers
    return not numbers and width == 2 and suffix not in (".csv", ".tsv")


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((n + 1 for n, cell in enumerate(row) if cell), default=0)]


def _folded(heading: str) -> str:
    """Without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", heading).lower().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


_ROLES = {_folded(word): role for role, words in _HEADINGS.items() for word in words.split()}


def _role(heading: str) -> str:
    return _ROLES.get(_folded(re.sub(r"\(.*\)|（.*）", "", heading)), "")


def _heading_row(rows: Rows, is_wanted: Callable[[str], object] = _role) -> int:
    """Its number, or 0. A title such as "Students" gives way to a wider row below it."""

    def heads(row: list[str], index: int) -> bool:
        """ "Student" may head the names, or be one of a column of roles."""
        others = (other[index : index + 1] for other in rows.values() if other != row)
        is_role = _folded(row[index]) in _IN_A_ROLE_COLUMN and any(
            _folded("".join(cell)) in _IN_A_ROLE_COLUMN for cell in others
        )
        return bool(is_wanted(row[index])) and not (is_role or any(map(_EMAIL.search, row)))

    early = list(rows.items())[:_TITLE_ROWS]
    found = {n: sum(heads(row, index) for index in range(len(row))) for n, row in early}
    ranks = {n: (count, sum(map(bool, rows[n]))) for n, count in found.items() if count}
    return max(ranks, key=ranks.__getitem__, default=0)


def _kind(cells: Sequence[str]) -> str:
    filled = [cell for cell in cells if cell]
    for kind, matches in ("email addresses", _EMAIL.search), ("numbers", _NUMBER.fullmatch):
        if 2 * sum(bool(matches(cell)) for cell in filled) > len(filled):
            return kind
    return "text" if filled else "empty"


def _from_table(rows: Rows, columns: Sequence[str], say: Callable[[str], None]) -> list[str]:
    if not rows:
        return []
    width = max(len(_trimmed(row)) for row in rows.values())
    asked = {_folded(column) for column in columns if not column.isdecimal()} - {""}
    top = _heading_row(rows, lambda cell: _folded(cell) in asked) or _heading_row(rows)
    first = top or next((n for n, row in rows.items() if sum(map(bool, row)) > 1), min(rows))
    padded = {n: (row + [""] * width)[:width] for n, row in rows.items() if n >= first}
    heading = padded[first]
    kinds = [_kind(column[1:] or column) for column in zip(*padded.values())]
    # Unknown headings show themselves by being words, above numbers or addresses.
    words = {_kind([cell]) for cell in heading} <= {"text", "empty"}
    if not top and words and not set(kinds) <= {"text", "empty"}:
        top = first
    body = {n: row for n, row in padded.items() if not top or row != heading}
    if not body:
        return []
    chosen = [_column(column, heading) for column in columns]
    chosen = chosen or _name_columns(heading, kinds, list(body.values()), bool(top))
    if not chosen or -1 in chosen:
        shown = map(brief, heading) if words else kinds  # never a student's address or number
        listed = ", ".join(f"{n} {title}" for n, title in enumerate(shown, 1))
        fault = "It is not plain which column has the names"
        fault = f"There is no column {brief(columns[chosen.index(-1)])}" if chosen else fault
        raise ValueError(
            f"{fault}. The columns are: {listed}. Choose with --column, by heading or number; "
            "give it twice for first and last names."
        )
    names = []
    for number, row in body.items():
        name = " ".join(filter(None, (row[index] for index in chosen)))
        spilt = top and len(_trimmed(rows[number])) > len(rows[top])
        if spilt or (not columns and (_EMAIL.search(name) or _NUMBER.fullmatch(name))):
            raise ValueError(
                f"Row {number} does not match the headings. If a name has a comma, put it in "
                "quotes; and delete any row that is not a student's."
            )
        if _NOT_A_NAME.fullmatch(name) or (top and _role(name)):
            say(f"Row {number} has no name, and was left out.")
        else:
            names.append(name)
    return names


def _column(wanted: str, heading: list[str]) -> int:
    """Its index, or -1."""
    if wanted.isdecimal():
        return int(wanted) - 1 if int(wanted) <= len(heading) else -1
    found = [n for n, cell in enumerate(heading) if _folded(cell) == _folded(wanted)]
    if found[1:]:
        raise ValueError(f"Several columns are headed {brief(wanted)}. Put the names in one.")
    return found[0] if found else -1


def _name_columns(
    heading: list[str], kinds: list[str], body: list[list[str]], headed: bool
) -> list[int]:
    """In the order in which a name is written. There are none if there is doubt."""
    if len(filled := [n for n, kind in enumerate(kinds) if kind != "empty"]) == 1:
        return filled if _role(heading[filled[0]]) or "text" in kinds else []
    roles = [_role(cell) if headed and kind == "text" else "" for cell, kind in zip(heading, kinds)]
    full, first, last = ([n for n, r in enumerate(roles) if r == role] for role in _HEADINGS)
    if len(first) == len(last) == 1:
        return last + first if heading[last[0]] == "姓" else first + last
    full = [n for n in full if not re.search("[(（]", heading[n])] or full  # 氏名, and 氏名(カナ)
    if len(full) != 1 or len(first + last) > 1:
        return []
    if ("", "text") in list(zip(heading, kinds))[full[0] + 1 : full[0] + 2]:  # a merged heading
        return []
    # Beside "Surname", a column "Name" may hold either the whole name or the rest of it.
    if all(row[part] in row[full[0]] for part in first + last for row in body):
        return full
    return first + full + last

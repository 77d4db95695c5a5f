"""The students' names, from a plain list or from a table as a registry exports it.

Every row that isn't empty either gives a name or is reported. In doubt, we ask for --column.
"""

import re
from collections.abc import Callable, Sequence

from nimlib.teaching.class_file import decoded, separator_of, text_rows, workbook_rows
from nimlib.teaching.headings import (
    EMAIL,
    Rows,
    filled,
    folded,
    heading_row,
    is_only_a_heading,
    may_hide_family_names,
    part_of_name,
)
from nimlib.teaching.plain_text import one_line
from nimlib.validation import brief

_NUMBER = re.compile(r"[A-Za-z]{0,3}[\d\s.,:/%+-]*\d[\d\s.,:/%+-]*[A-Za-z]?")
_NOT_A_STUDENT = re.compile(
    r"totals?|(class )?average|toplam|合计|合計|points( possible)?|student, test|.*[:：].*", re.I
)
"""Sums and notes, and the rows that Canvas and Google Classroom add."""
_EAST_ASIAN = re.compile("[一-鿿가-힣]")


def read_names(
    data: bytes,
    suffix: str = "",
    columns: Sequence[str] = (),
    encoding: str | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> list[str]:
    """`columns` are headings or numbers, to be joined. `say` is told what was chosen or skipped."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        names = _from_table(workbook_rows(data, say), columns, say)
    else:
        text = decoded(data, encoding)
        separator = separator_of(text)
        rows = text_rows(text, separator)
        if columns or heading_row(rows) or not _is_one_name_a_line(text, rows, suffix.lower()):
            names = _from_table(text_rows(text, separator, strict=True), columns, say)
        else:
            names = list(filter(None, map(_unquoted, text.splitlines())))
            if any(re.search(r"[\d@]", name) for name in names):
                say("Each line was taken whole as a name, though some hold numbers or addresses.")
    if not names:
        raise ValueError("The list of names is empty: write one name on each line.")
    return names


def _unquoted(line: str) -> str:
    """A spreadsheet of one column may put quotes round a name, and empty cells after it."""
    name = one_line(line).rstrip(",; ")
    return name[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', name) else name


def _is_one_name_a_line(text: str, rows: Rows, suffix: str) -> bool:
    """Is each line only a name? Whoever types "Demir, Ada" leaves a space after the comma."""
    width = max((len(_without_empty_end(row)) for row in rows.values()), default=1)
    if width == 1 or EMAIL.search(text):
        return width == 1
    numbers = any(_NUMBER.fullmatch(cell) for row in rows.values() for cell in row)
    if not re.search(r"[;\t|]|,\S", text):
        return width == 2 or not numbers
    return not numbers and width == 2 and suffix not in (".csv", ".tsv")


def _without_empty_end(row: list[str]) -> list[str]:
    return row[: max((n + 1 for n, cell in enumerate(row) if cell), default=0)]


def _kind(cells: Sequence[str]) -> str:
    """What most of these cells hold: "email addresses", "numbers", "text" or "empty"."""
    for kind, matches in ("email addresses", EMAIL.search), ("numbers", _NUMBER.fullmatch):
        if 2 * sum(bool(matches(cell)) for cell in cells) > filled(cells):
            return kind
    return "text" if any(cells) else "empty"


def _from_table(rows: Rows, columns: Sequence[str], say: Callable[[str], None]) -> list[str]:
    if not rows:
        return []
    width = max(len(_without_empty_end(row)) for row in rows.values())
    table = {number: (row + [""] * width)[:width] for number, row in rows.items()}
    asked = {folded(column) for column in columns if not column.isdecimal()} - {""}
    top = heading_row(table, lambda cell: folded(cell) in asked)
    top = top or heading_row(table) or _unknown_headings(table)
    heading = table.get(top, [""] * width)
    start = top or _first_row(table)
    body = [row for number, row in table.items() if number >= start and row != heading]
    if not body:
        return []
    chosen = [_column(column, heading) for column in columns] or _name_columns(heading, body)
    if not chosen:
        raise _asking_for_a_column("It isn't plain which column has the names", table, top)
    if -1 in chosen:
        raise _asking_for_a_column(
            f"There is no column {brief(columns[chosen.index(-1)])}", table, top
        )

    found = {n: " ".join(filter(None, (row[i] for i in chosen))) for n, row in table.items()}
    names = []
    for number, name in found.items():
        if number < start:
            if name and not top and len(rows[number]) > 1:
                raise ValueError(
                    f"Row {number} could be a title or a student. Delete it if it's a title, or "
                    "put a row of headings above the students."
                )
            say(f"Row {number} was left out, as a title: {_first_words(table[number])}.")
        elif table[number] == heading or is_only_a_heading(name):
            say(f"Row {number} was taken as headings, with the names under {brief(name)}.")
        elif (top and len(_without_empty_end(rows[number])) > len(rows[top])) or (
            not columns and _kind([name]) not in ("text", "empty")
        ):
            raise ValueError(
                f"Row {number} does not match the headings. If a name has a comma, put it in "
                "quotes; and delete any row that is not a student's."
            )
        elif not name:
            say(f"Row {number} has no name, and was left out.")
        # Date is a family name, except above the row of points in Google Classroom's export.
        elif _NOT_A_STUDENT.fullmatch(name) or (name, found.get(number + 1)) == ("Date", "Points"):
            say(f"Row {number} was left out, as {brief(name)} doesn't look like a student.")
        else:
            names.append(name)
    return names


def _first_row(table: Rows) -> int:
    """The first that isn't a title, which has only one cell."""
    return next((number for number, row in table.items() if filled(row) > 1), min(table))


def _unknown_headings(table: Rows) -> int:
    """They show themselves by being words, above numbers or addresses. Gives their row, or 0."""
    first = _first_row(table)
    below = zip(*(row for number, row in table.items() if number > first))
    over_data = any(
        cell and _kind(column) not in ("text", "empty") for cell, column in zip(table[first], below)
    )
    return first if over_data and _is_words(table[first]) else 0


def _is_words(row: list[str]) -> bool:
    return all(_kind([cell]) in ("text", "empty") for cell in row)


def _first_words(row: list[str]) -> str:
    """Enough to know a row by. No message shows a student's number or address."""
    return next((brief(cell) for cell in row if _kind([cell]) == "text"), "it has no words")


def _asking_for_a_column(fault: str, table: Rows, top: int) -> ValueError:
    first = table[top or _first_row(table)]
    shown = map(brief, first) if top or _is_words(first) else map(_kind, zip(*table.values()))
    listed = ", ".join(f"{number} {title}" for number, title in enumerate(shown, 1))
    return ValueError(
        f"{fault}. The columns are: {listed}. Choose with --column, by heading or number; "
        "give it twice for first and last names."
    )


def _column(wanted: str, heading: list[str]) -> int:
    """Its index, or -1."""
    if wanted.isdecimal():
        return int(wanted) - 1 if int(wanted) <= len(heading) else -1
    found = [n for n, cell in enumerate(heading) if cell and folded(cell) == folded(wanted)]
    if len(found) > 1:
        raise ValueError(f"Several columns are headed {brief(wanted)}. Put the names in one.")
    return found[0] if found else -1


def _name_columns(heading: list[str], body: list[list[str]]) -> list[int]:
    """In the order in which a name is written. There are none if there is doubt."""
    kinds = [_kind(column) for column in zip(*body)]
    text = [n for n, kind in enumerate(kinds) if kind == "text"]
    if len(kinds) - kinds.count("empty") == 1:
        return text
    name, given, family = (
        [n for n in text if part_of_name(heading[n]) == part]
        for part in ("name", "given", "family")
    )
    name = [n for n in name if not re.search("[(（]", heading[n])] or name  # 氏名, not 氏名(カナ)
    under_one_heading = any(n + 1 in text and not heading[n + 1] for n in name)
    in_doubt = under_one_heading or any(may_hide_family_names(heading[n]) for n in text)
    if len(given) == len(family) == 1:
        name = []
    elif in_doubt or len(name) != 1 or len(given + family) > 1:
        return []
    # Beside "Surname", a column "Name" may hold either the whole name or the rest of it.
    elif all(row[part] in row[name[0]] for part in given + family for row in body):
        return name
    if family and _EAST_ASIAN.match(heading[family[0]]):
        return family + given + name
    return given + name + family

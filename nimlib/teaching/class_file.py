"""The rows of a class list, whether it was saved as text or as a workbook."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Callable

from nimlib.teaching.headings import Rows, heading_row
from nimlib.teaching.plain_text import one_line
from nimlib.validation import brief

_SAVE_AS = 'In Excel, choose Save As and "CSV UTF-8"'


def decoded(data: bytes, encoding: str | None) -> str:
    """The file's text. An error says how to save it so that it can be read."""
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        raise ValueError(f"There is no text encoding called {brief(encoding)}.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"Line {line} of the names is not {encoding or 'UTF-8'}. {_SAVE_AS}. Or name the "
            "file's own encoding: --encoding cp1252 (Western), cp1254 (Turkish), gbk (Chinese) "
            "or cp932 (Japanese)."
        ) from None
    if re.search("(?i)<table", text):  # as some registries' ".xls" files are
        raise ValueError(f"The file of names is a web page. {_SAVE_AS}.")
    return text


def text_rows(text: str, separator: str, strict: bool = False) -> Rows:
    """The rows of a CSV file or the like. If `strict`, unpaired quotes are an error."""
    lines, rows, number = io.StringIO(text.lstrip("\ufeff"), newline=""), {}, 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, row in enumerate(reader, 1):
            rows[number] = list(map(one_line, row))
    except csv.Error:
        raise ValueError(f"Row {number + 1} has quotes that do not pair up. {_SAVE_AS}.") from None
    return {number: row for number, row in rows.items() if any(row)}


def separator_of(text: str) -> str:
    return max(",;\t|，", key=lambda separator: _how_well_it_splits(text_rows(text, separator)))


def _how_well_it_splits(rows: Rows) -> tuple[int, int]:
    """A separator is better if it gives more headings, and then if more rows are that wide."""
    widths, headings = Counter(map(len, rows.values())), len(rows.get(heading_row(rows), ()))
    usual = max((count for width, count in widths.items() if width > 1), default=0)
    return headings, widths[headings] if headings else usual


def workbook_rows(data: bytes, say: Callable[[str], None]) -> Rows:
    """The sheet that a workbook opens at, unless only another has a heading for names."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles
            book = load_workbook(io.BytesIO(data), data_only=True)
    except Exception:  # which depends on how the file is broken
        raise ValueError(f"The file of names is neither text nor .xlsx. {_SAVE_AS}.") from None
    found = {}
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        table = (["" if v is None else one_line(str(v)) for v in row] for row in sheet.values)
        if rows := {n: row for n, row in enumerate(table, 1) if any(row)}:
            found[sheet.title] = rows
    title = max(found, key=lambda title: bool(heading_row(found[title])), default="")
    if len(found) > 1:
        say(f"The workbook has {len(found)} sheets. The one read is {brief(title)}.")
    if found and any(row.hidden for row in book[title].row_dimensions.values()):
        say("Its hidden rows were read too. Delete any that should have no sheet.")
    return found.get(title, {})

"""Writing a table that a spreadsheet opens rightly, and in which text stays text."""

import csv
import io
import os
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from nimlib.study.files import unused_name, write

Table = Sequence[Sequence[str | int]]


def require_writable(path: Path) -> None:
    """Before the work that fills it. On Windows, Excel locks a file while it is open."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise ValueError(f"The table's name must end in .csv or .xlsx, and is {path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("ab") if path.exists() else TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        advice = "Close it if it is open, or choose another name with --out."
        raise ValueError(f"{path} cannot be written: {error.strerror}. {advice}") from None


def save(path: Path, table: Table) -> Path | None:
    """An earlier file may have someone's notes in it, so it is kept. Returns where."""
    data = _csv(table) if path.suffix.lower() == ".csv" else _xlsx(table)
    kept = None
    if os.path.lexists(path) and (old := path.read_bytes()) not in (data, b""):
        write(kept := unused_name(path, "old"), old, path.stat().st_mtime)
    write(path, data)
    return kept


def is_saved_as(table: Path, path: Path) -> bool:
    """Is `path` the table, or an earlier one that `save` has kept?"""
    names = rf"{re.escape(table.stem)}(-old(-\d+)?)?\.(csv|xlsx)"
    return bool(re.fullmatch(names, path.name)) and path.parent.resolve() == table.parent.resolve()


def _csv(table: Table) -> bytes:
    """Excel takes a file for UTF-8 only by its mark. After a quote, it reads no formula or date."""

    def as_text(cell: str | int) -> str | int:
        if isinstance(cell, int) or not cell:
            return cell
        is_formula = cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
        return f"'{cell}" if is_formula or not any(map(str.isalpha, cell)) else cell

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in table)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(table: Table) -> bytes:
    from openpyxl import Workbook

    sheet = (book := Workbook()).worksheets[0]
    for row in table:
        sheet.append(list(row))
    for column in sheet.columns:
        widest = max(len(str(cell.value)) for cell in column)
        sheet.column_dimensions[column[0].coordinate[:-1]].width = min(60, widest + 3)
        for cell in (cell for cell in column if isinstance(cell.value, str)):
            cell.data_type = "s"  # even if it starts with =
    sheet.freeze_panes = "B2"
    book.save(data := io.BytesIO())
    return data.getvalue()

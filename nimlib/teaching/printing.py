"""Worksheets as self-contained HTML, laid out in pages.

Browsers ignore `break-before: right`. To start each student on a new leaf we must know how many
pages the last one took, so the pages are filled here, by a generous guess at each part's height.
"""

import re
from collections.abc import Iterable, Sequence
from html import unescape
from math import ceil
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from nimlib.course.questions import Question
from nimlib.games.nim import Nim
from nimlib.views import palette
from nimlib.views.boards.coins import CoinBoard
from nimlib.views.boards.heaps import HeapBoard
from nimlib.views.boards.pieces import QueenBoard
from nimlib.views.canvas import FONT, text_width
from nimlib.views.strips import strip
from nimlib.views.tables import xor_table

# In pixels, inside the margins: as wide as A4, and as tall as Letter, which is the shorter.
WIDTH, HEIGHT = 687, 945
_FORMS = {HeapBoard: "heaps", QueenBoard: "queen", CoinBoard: "coins"}
_SVG = re.compile(r'<svg [^>]* width="(\d+)" height="(\d+)".*?</svg>', re.DOTALL)
_TABLE = re.compile(r'<div style="overflow-x:auto"><table class="nim-xor".*?</table></div>')

_JINJA = Environment(
    loader=PackageLoader("nimlib.teaching"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_THEME = f":root{{{palette.variables(dark=False)}font-family:{FONT}}}{palette.classes()}"
_PARTS: Any = _JINJA.get_template("worksheet.html", globals={"theme": _THEME}).module


class Article(NamedTuple):
    """One student's sheet, or its key."""

    kind: str
    label: str
    pages: list[list[str]]


def article(questions: Sequence[Question], name: str, label: str, key: bool) -> Article:
    """A sheet or its key, with as many questions on each page as will fit."""
    pages = [[_PARTS.header(name, key)]]
    room: float = HEIGHT - 12 - 20 * _lines(f"Name: {name}", 360)
    if not key:
        room -= 72  # a student's sheet begins with the rules
    for number, question in enumerate(questions, 1):
        section, height = _section(question, number, label, key)
        if height > room:
            pages, room = [*pages, []], HEIGHT
        pages[-1].append(section)
        room -= height
    return Article("key" if key else "sheet", label, pages)


def document(title: str, articles: Iterable[Article], two_sided: bool = False) -> bytes:
    return str(_PARTS.document(title, articles, two_sided)).encode()


def answer_table(seed: int, rows: Sequence[tuple[str, Sequence[Question]]]) -> bytes:
    return str(_PARTS.answers(seed, rows)).encode()


def _section(question: Question, number: int, label: str, key: bool) -> tuple[str, float]:
    """A question or its answer, with any xor table on its right; and how tall it is."""
    board, heaps = question.board, question.heaps
    if key:
        table = "".join(_TABLE.findall(question.working.html))
        body = _PARTS.answered(question, question.working.html.replace(table, ""))
    else:
        is_nim = board is not None and isinstance(board.game, Nim)
        table = xor_table(heaps).figure(blank=True).html if is_nim else ""
        values = strip([None] * (max(heaps) + 1)) if heaps and not is_nim else None
        form = ""
        if isinstance(question.answers[0], tuple):  # a position, which has a form to fill in
            form = next((name for kind, name in _FORMS.items() if isinstance(board, kind)), "")
        body = _PARTS.asked(question, values, form)
    rows = table.count("<tr")
    table_width = 155 + 36 * (table.count("<td") // rows - 1) if rows else 0
    title = 21 * _lines(f"{number}. {question.prompt}", WIDTH - 7 * len(label), 15 * 1.14)
    height = 34 + title + max(25 * rows, _height(str(body), WIDTH - table_width))
    return _PARTS.section(_PARTS.title(question, number, label), body, table), height


def _height(html: str, width: float) -> float:
    """An estimate of how tall some pictures and paragraphs are, one below another."""
    height = 0.77 * sum(int(tall) for _, tall in _SVG.findall(html))
    height += 18 * html.count("nim-panel")
    if "Fill in" in html:
        height += 14
    for block in re.split("<(?:p|div)", f" {_SVG.sub('', html)}"):
        words = " ".join(unescape(re.sub("^[^<>]*>|<[^>]*>", "", block)).split())
        if words:
            height += 7 + 20.5 * _lines(words, width - 30)
    return height


def _lines(words: str, width: float, size: float = 14) -> int:
    """How many lines these words take up."""
    return ceil(text_width(words, size) / width)

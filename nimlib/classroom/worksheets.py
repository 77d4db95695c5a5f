"""Printable worksheets and their keys, as self-contained HTML."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from random import Random

from nimlib.games.nim import Nim
from nimlib.judges import decode
from nimlib.questions import LEVELS, LOSES, TOPICS, WINS, Question
from nimlib.validation import brief, one_of, whole
from nimlib.views import palette
from nimlib.views.canvas import FONT
from nimlib.views.strips import value_strip
from nimlib.views.tables import xor_table

MOST_QUESTIONS = 60
MOST_SHEETS = 1000
_TRIES = 200  # at dealing something new, before giving up

_RULES = (
    "Two players take turns. In Nim, a move takes one or more stones from one heap. "
    "Unless a question says otherwise, whoever cannot move loses. Both play perfectly."
)
_STYLE = f"""
:root {{ {palette.variables(dark=False)} color-scheme: light; print-color-adjust: exact }}
{palette.classes()}
@page {{ margin: 14mm }}
body {{ max-width: 182mm; margin: auto; font: 14px/1.4 {FONT}; color: var(--nim-ink) }}
@media screen {{ body {{ padding: 16px }} article + article {{ margin-top: 60px }} }}
article + article {{ break-before: page }}
header {{ display: flex; justify-content: space-between; align-items: baseline; gap: 24px }}
header span {{ overflow-wrap: anywhere }}
h1 {{ margin: 0; font-size: 22px; white-space: nowrap }}
h2 {{ margin: 0 0 6px; font-size: 15px }}
h2 small {{ float: right; margin-left: 12px; font-size: 10px; font-weight: normal }}
p {{ margin: 6px 0 }}
section {{ break-inside: avoid; padding: 8px 0; border-top: 1px solid var(--nim-line) }}
svg {{ max-width: 100%; height: auto }}
section {{ display: grid; grid-template: repeat(5, auto) 1fr / minmax(0, 1fr) auto }}
section > * {{ grid-column: 1 }}
section > h2 {{ grid-column: 1 / 3 }}
section > :has(> .nim-xor) {{ grid-area: 2 / 2 / span 5; margin-left: 16px }}
.heaps svg {{ zoom: 0.77 }}
.nim-xor :is(td, th) {{ height: 23px !important; min-width: 14px }}
.sheet .nim-xor td {{ border: 1px solid var(--nim-line) }}
.answer {{ margin: 10px 0 0 }}
.blank {{ display: inline-block; width: 3.2em; border-bottom: 1px solid }}
.blank.long {{ width: 18em }}
.box {{ display: inline-block; width: 11px; height: 11px; margin: 0 6px -1px 0; border: 1px solid }}
.choice {{ margin-right: 12px; white-space: nowrap }}
"""
_BLANK = '<span class="blank"></span>'


def deal(topics: Sequence[str], count: int, level: int | None, random: Random) -> list[Question]:
    """Different questions, topic by topic. Without a `level`, each topic's get harder."""
    questions: dict[object, Question] = {}
    for index, topic in enumerate(topics):
        share = len(range(index, count, len(topics)))
        for step in range(share):
            for _ in range(_TRIES):
                question = TOPICS[topic](random, level or 1 + 3 * (2 * step + 1) // (2 * share))
                if questions.setdefault(_identity(question), question) is question:
                    break
            else:
                raise ValueError(f"There are too few {topic} questions at this level to fill it.")
    return list(questions.values())


def _identity(question: Question) -> object:
    return question.prompt, question.heaps


def _space_to_answer(question: Question) -> str:
    if isinstance(question.answers[0], tuple):
        return f"Take {_BLANK} from heap {_BLANK}, leaving {_BLANK}"
    if question.answers[0] in (WINS, LOSES):
        choice = '<span class="choice"><span class="box"></span>{}</span> '
        return choice.format(WINS) + choice.format(LOSES)
    return f"Answer: {_BLANK}"


def _asked(question: Question) -> str:
    """The heaps, empty tables to work in, and a place for the answer."""
    picture = question.picture()
    html = f'<div class="heaps">{picture.html}</div>' if picture else ""
    if question.board and isinstance(question.board.game, Nim):
        html += xor_table(question.heaps).figure(blank=True).html
    elif question.board:
        html += "<p>Fill in the Grundy values, then find the nim-sum of those you need.</p>"
        html += value_strip([None] * (max(question.heaps) + 1)).html
    return f'{html}<p class="answer">{_space_to_answer(question)}</p>'


def _answered(question: Question) -> str:
    heaps = f"<p>Heaps: {', '.join(map(str, question.heaps))}.</p>" if question.heaps else ""
    answers = "; or ".join(map(question.in_words, question.answers))
    return f"{heaps}<p><b>Answer: {escape(answers)}.</b></p>{question.working.html}"


def _article(questions: list[Question], name: str, label: str, key: bool) -> str:
    who = (
        f"<bdi>{escape(name)}</bdi>" if name else "" if key else '<span class="blank long"></span>'
    )
    html = f'<article class="{"key" if key else "sheet"}">'
    html += f"<header><h1>Nim worksheet{': key' * key}</h1>"
    html += f"<span>{'Name: ' * bool(who)}{who}</span></header>"
    html += "" if key else f"<p>{_RULES}</p>"
    for number, question in enumerate(questions, 1):
        # The label is on every question, so that a loose page can be matched with its key.
        html += f"\n<section><h2><small>{label}</small>{number}. {escape(question.prompt)}</h2>"
        html += f"{(_answered if key else _asked)(question)}</section>"
    return html + "</article>\n"


def _page(title: str, articles: Iterable[str]) -> bytes:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body>{''.join(articles)}</body></html>\n"
    ).encode()


def _file_name(number: str, name: str) -> str:
    """The number keeps equal names apart, and makes none a name that Windows reserves."""
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    short = letters.strip().encode()[:80].decode(errors="ignore")
    return re.sub(" +", "-", f"{number} {short}".strip()) + ".html"


def read_names(data: bytes) -> list[str]:
    """A name a line. Blank lines are skipped."""
    lines = decode(data).lstrip("\ufeff").splitlines()
    for number, line in enumerate(lines, 1):
        if "\ufffd" in line:
            raise ValueError(f"Line {number} of the names is not UTF-8: save the file as UTF-8.")
    names = [" ".join(line.split()) for line in lines if line.strip()]
    if not names:
        raise ValueError("The file of names is empty: write one name on each line.")
    return names


def make(
    seed: int,
    topics: Iterable[str] = TOPICS,
    questions: int = 12,
    level: int | None = None,
    students: int | Sequence[str] = 1,
) -> dict[str, bytes]:
    """A different sheet and its key for each student, given by count or by name.

    Returns the contents of each file by its name, starting with all sheets and all keys.
    A sheet depends on the seed and on its place in the list, so a late student can be added.
    """
    topics = list(dict.fromkeys(one_of(topic, TOPICS, "A topic") for topic in topics))
    _within("The number of questions", questions, max(len(topics), 1), MOST_QUESTIONS)
    count = students if isinstance(students, int) else len(students)
    _within("The number of students", count, 1, MOST_SHEETS)
    names = [""] * count if isinstance(students, int) else students
    if level is not None:
        _within("The level", level, 1, LEVELS)
    random = Random(whole(seed, "The seed"))
    dealt: set[object] = set()
    files: dict[str, bytes] = {}
    articles: dict[str, list[str]] = {"sheet": [], "key": []}
    for number, name in enumerate(names, 1):
        for _ in range(_TRIES):
            sheet = deal(topics, questions, level, random)
            if (identity := frozenset(map(_identity, sheet))) not in dealt:
                break
        else:
            raise ValueError(
                f"Only {len(dealt)} different sheets were found: "
                "ask for more questions or a higher level."
            )
        dealt.add(identity)
        for kind, made in articles.items():
            key = kind == "key"  # only the key has the seed, from which anyone can make the key
            made.append(_article(sheet, name, f"{f'seed {seed}, ' * key}sheet {number}", key))
            title = f"Nim {kind} {number} {name}".strip()
            files[f"{kind}s/{_file_name(f'{number:03}', name)}"] = _page(title, made[-1:])
    if count == 1:
        return {f"{kind}.html": _page(f"Nim {kind}", made) for kind, made in articles.items()}
    return {f"{kind}s.html": _page(f"Nim {kind}s", made) for kind, made in articles.items()} | files


def _within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ValueError(f"{what} must be from {least} to {most:,}, not {brief(value)}.")

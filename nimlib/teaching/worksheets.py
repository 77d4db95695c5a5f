"""A different worksheet for each student, with its key."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from nimlib.course.questions import LEVELS, PART_ONE, TOPICS, Question
from nimlib.study.files import add_missing, differing
from nimlib.teaching.printing import Article, answer_table, article, document
from nimlib.validation import brief, one_of, whole
from nimlib.views import figure

MOST_QUESTIONS = 60
MOST_SHEETS = 1000
_TRIES = 200  # at dealing something new, before giving up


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
    return question.prompt, question.position, question.working.html  # which may draw a graph


def _file_name(number: str, name: str) -> str:
    """The number keeps equal names apart, and makes none a name that Windows reserves."""
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    encoding = sys.getfilesystemencoding()
    short = letters.strip().encode(encoding, "ignore")[:80].decode(encoding, "ignore")
    return re.sub(" +", "-", f"{number} {short}".strip()) + ".html"


def make(
    seed: int,
    topics: Iterable[str] = PART_ONE,
    questions: int = 12,
    level: int | None = None,
    students: int | Sequence[str] = 1,
    two_sided: bool = True,
) -> dict[str, bytes]:
    """A different sheet and its key for each student, given by count or by name.

    Returns the contents of each file by its name, starting with all sheets and all keys.
    A sheet depends on the seed and on its place in the list, so a late student can be added.
    """
    named = (one_of(topic, [*TOPICS, "all"], "A topic") for topic in topics)
    topics = list(dict.fromkeys(t for name in named for t in (TOPICS if name == "all" else [name])))
    what = "The number of questions" + f", for {len(topics)} topics," * (len(topics) > 1)
    _within(what, questions, max(len(topics), 1), MOST_QUESTIONS)
    count = students if isinstance(students, int) else len(students)
    _within("The number of students", count, 1, MOST_SHEETS)
    names = [""] * count if isinstance(students, int) else students
    if level is not None:
        _within("The level", level, 1, LEVELS)
    random = Random(whole(seed, "The seed"))
    dealt: set[object] = set()
    files: dict[str, bytes] = {}
    rows = []
    articles: dict[str, list[Article]] = {"sheet": [], "key": []}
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
        rows.append((name, sheet))
        for kind, made in articles.items():
            key = kind == "key"  # only the key has the seed, from which anyone can make the key
            made.append(article(sheet, name, f"{f'seed {seed}, ' * key}sheet {number}", key))
            title = f"Nim {kind} {number} {name}".strip()
            files[f"{kind}s/{_file_name(f'{number:03}', name)}"] = document(title, made[-1:])
    if count == 1:
        return {f"{kind}.html": document(f"Nim {kind}", made) for kind, made in articles.items()}
    everyone = {
        f"{k}s.html": document(f"Nim {k}s", made, two_sided) for k, made in articles.items()
    }
    return everyone | {"answers.html": answer_table(seed, rows)} | files


def hand_out(folder: Path, files: dict[str, bytes], students: int | Sequence[str]) -> str:
    """Write what `make` has made. Returns a report."""
    if clashes := differing(folder, files):
        raise ValueError(
            f"{folder / clashes[0]} exists and is different, so nothing was written. "
            "Choose another folder with --out."
        )
    add_missing(folder, files)
    sheet, key, *more = files
    if isinstance(students, int):
        lines = [f"Made {figure.count(students, 'sheet')}."]
    else:
        lines = [f"Made {figure.count(len(students), 'sheet')}, for:"]
        lines += [f"{number:4}  {name}" for number, name in enumerate(students, 1)]
    lines += [f"Print {folder / sheet}", f"The answers, with their working, are in {folder / key}"]
    if more:
        lines.append(f"Everyone's short answers are in {folder / more[0]}")
        lines.append("The folders sheets and keys beside them hold a file for each student.")
    return "\n".join(lines)


def _within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ValueError(f"{what} must be from {least} to {most:,}, not {brief(value)}.")

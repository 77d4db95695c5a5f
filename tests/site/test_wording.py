"""No sentence asks for something that cannot be done in the place where it is read."""

import json
import re
from pathlib import Path

import pytest

from nimlib.course.exercises import catalogue, listed
from nimlib.course.manifest import HELP, MAP_LESSON, THE_HOUR
from nimlib.study.cells import checks, source
from tools.book.pages import anchor
from tools.places import for_place

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

NEEDS_A_COMPUTER = [
    r"nim-course|start\.py|\bBinder\b|\blauncher\b|\bterminal\b(?! position)",
    r"^(?!.*\bon your own computer\b).*\bcompiler?\b",
    r"Ctrl\+|⌘|\bhover|right-click",
    r"Shift\+Enter(?!.*▶)",  # a phone has no such keys
    r"■ button stops|\binterrupt",
    r"\bsave (that|this|the|your) lesson",
]
NEEDS_A_NOTEBOOK = [
    r"\b(re)?run (\w+ ){0,3}cells?\b|\brun (it|them|this line)\b|\brun `|\bRun All\b",
    r"\b(edit|add|delete) (a|the|this|that) cell\b|\bcell (below|above)\b|double-click",
    r"\b(change|changing) (both |the (rule in |last two )?)?(`|\d|cells\b)|\byours to\b",
    r"\bof your own (in)?to\b|\btry `",
    r"Shift\+|▶|■|\bkernel\b|\btoolbar\b|\bmenu\b|\*\w+ → \w|\bsaved\b|\bsaving\b",
]
TO_THE_NOTEBOOK = "](notebook:)"
MAY_DIFFER = {MAP_LESSON.file, THE_HOUR.file, HELP.file}
"""The notebooks that may have other words for the browser."""


def cells(path, place):
    notebook = json.loads(path.read_bytes())
    if place != "computer":
        notebook = for_place(notebook, place)
    hidden = "remove-cell" if place == "book" else None
    return [cell for cell in notebook["cells"] if hidden not in cell["metadata"].get("tags", [])]


def lines(path, place):
    """Each paragraph, list item and comment. An exercise's own cell is left out."""
    for cell in cells(path, place):
        if cell["cell_type"] == "markdown":
            yield from source(cell).splitlines()
        elif not checks(cell):
            yield from re.findall(r"(?:^| )# .*", source(cell), re.MULTILINE)


def impossible(texts, place):
    """Those that ask too much. In the book, a paragraph may send its reader to the notebook."""
    signs = NEEDS_A_COMPUTER + NEEDS_A_NOTEBOOK * (place == "book")
    return [
        text
        for text in texts
        if re.search("|".join(NEEDS_A_COMPUTER if TO_THE_NOTEBOOK in text else signs), text, re.I)
    ]


@each_notebook
@pytest.mark.parametrize("place", ["book", "browser"])
def test_a_lesson_asks_only_for_what_can_be_done(path, place):
    assert impossible(lines(path, place), place) == []


def test_so_do_the_predictions():
    texts = [text for p in listed("PREDICTIONS") for text in (p.why, *p.choices.values())]
    assert impossible(texts, "book") == []


def test_so_do_the_hints_and_solutions():
    for item in catalogue().values():
        texts = item.direction, item.approach, item.skeleton, item.why
        assert impossible(texts, "book") == []


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ("book", "Run the cell, and click what belongs in each box."),
        ("book", "Change both 8s to 16, then show the table."),
        ("book", "Then add a move set of your own to the list."),
        ("book", "Choose *Run → Run All Above Selected Cell*."),
        ("book", "Type `!nim-course restore 03` [in the notebook](notebook:)."),
        ("browser", "Ctrl+S (⌘S on a Mac) saves a lesson."),
        ("browser", "Compile it, and try it on the same cases."),
        ("browser", "Press Shift+Enter when you have finished."),
        ("browser", "The square ■ button stops a cell that runs too long."),
    ],
)
def test_a_sentence_that_asks_too_much_is_noticed(place, text):
    assert impossible([text], place) == [text]


@pytest.mark.parametrize("place", ["computer", "book", "browser"])
def test_links_lead_to_lessons_and_headings_that_are_there(place):
    texts = {
        path.name: "\n".join(source(c) for c in cells(path, place) if c["cell_type"] == "markdown")
        for path in NOTEBOOKS
    }
    targets = {"notebook:"} if place == "book" else set()
    for name, text in texts.items():
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        targets |= {name, *(f"{name}#{anchor(heading)}" for heading in headings)}
    links = [
        name * link.startswith("#") + link
        for name, text in texts.items()
        for link in re.findall(r"\]\((?!https?:)(.*?)\)", text)
    ]
    assert len(links) > 300 and [link for link in links if link not in targets] == []


@each_notebook
def test_a_variant_is_for_a_known_place_and_changes_something(path):
    for cell in cells(path, "computer"):
        for place, variant in cell["metadata"].get("nim-course", {}).items():
            assert place in ("book", "browser")
            changed = [source(other) for other in cells(path, place) if other["id"] == cell["id"]]
            assert changed != [source(cell)] and bool(changed) == bool(variant)


@pytest.mark.parametrize(
    "path", [path for path in NOTEBOOKS if path.name not in MAY_DIFFER], ids=lambda path: path.stem
)
def test_most_files_are_the_same_in_the_browser_and_on_a_computer(path):
    """So that a downloaded lesson is the edition that the launcher would have given."""
    assert list(map(source, cells(path, "browser"))) == list(map(source, cells(path, "computer")))

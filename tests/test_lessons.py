"""The stored lessons: their form, their exercises and their links. nbval checks their outputs."""

import re
from pathlib import Path

import nbformat
import pytest

from nimlib.checking.program import Program
from nimlib.classroom import lesson
from nimlib.exercises import catalogue

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def sources(path, kind):
    return [cell.source for cell in read(path).cells if cell.cell_type == kind]


def exercises(path):
    return re.findall(r'exercise\("([\w-]+)"\)\.check', "\n".join(sources(path, "code")))


@each_lesson
def test_a_lesson_is_stored_as_one_clean_run(path):
    notebook = read(path)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


@each_lesson
def test_nothing_is_hidden_from_nbval(path):
    """It compares text and HTML only, and comments or tags can turn it off. These two do not."""
    notebook = read(path)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert "NBVAL" not in cell.source
        assert set(cell.metadata.get("tags", [])) <= {"raises-exception", "remove-cell"}
        for output in cell.get("outputs", []):
            assert set(output.get("data", ())) <= {"text/plain", "text/html"}


@each_lesson
def test_no_exercise_is_stored_with_an_answer(path):
    checks = [c for c in read(path).cells if c.cell_type == "code" and 'exercise("' in c.source]
    assert len(checks) >= (1 if path == LESSONS[0] else 4)
    for cell in checks:
        assert "raises-exception" in cell.metadata.tags, "a half-written answer would stop Run All"
        assert not re.search(r"\.(hint|solution)\(", cell.source)
        [shown] = cell.outputs
        assert shown.data["text/plain"].splitlines()[-1].startswith("Not attempted.")
        assert "<details open" not in shown.data["text/html"]


@each_lesson
def test_an_answer_needs_no_more_typing_than_it_must(path):
    for cell in sources(path, "code"):
        for name in re.findall(r'exercise\("([\w-]+)"\)\.check', cell):
            if isinstance(catalogue()[name], Program):  # Enter after the dots keeps the indent
                assert re.search(r"^def \w+\(.*\):\n(    #.*\n)*    \.\.\.\n", cell, re.MULTILINE)
            if name.endswith("proof") or getattr(catalogue()[name], "text", ""):
                assert cell == f'exercise("{name}").check(chosen=[])'


def test_every_exercise_is_set_once():
    assert sorted(name for path in LESSONS for name in exercises(path)) == sorted(catalogue())


@each_lesson
def test_exercises_are_numbered_in_order(path):
    text = "\n".join(sources(path, "markdown"))
    wanted = [f"{int(path.name[:2])}.{n + 1}" for n in range(len(exercises(path)))]
    assert re.findall(r"^### Exercise (\S+)", text, re.MULTILINE) == wanted


@each_lesson
def test_a_lesson_has_goals_a_recap_and_its_neighbours(path):
    texts, index = sources(path, "markdown"), LESSONS.index(path)
    assert texts[0].startswith(f"# {path.name[:2]} · ")
    if index:
        assert "**Goals.**" in texts[0] and any(text.startswith("## Recap") for text in texts)
    for neighbour in LESSONS[max(0, index - 1) : index] + LESSONS[index + 1 : index + 2]:
        assert f"]({neighbour.name})" in texts[-1]


@each_lesson
def test_each_heading_starts_a_slide(path):
    for cell in read(path).cells:
        if cell.cell_type == "markdown" and re.search(r"^#+ ", cell.source, re.MULTILINE):
            assert cell.metadata.get("slideshow") == {"slide_type": "slide"}, cell.source


@each_lesson
def test_a_lesson_is_on_the_map_and_has_the_shared_slide_style(path):
    assert f"](notebooks/{path.name})" in (ROOT / "README.md").read_text(encoding="utf-8")
    assert path == LESSONS[0] or f"]({path.name})" in "".join(sources(LESSONS[0], "markdown"))
    assert read(path).metadata | {"nim-course": 0} == read(LESSONS[0]).metadata | {"nim-course": 0}


@each_lesson
def test_a_lesson_bears_its_edition(path):
    stored = lesson.read(path)
    assert stored.edition == stored.digest and not stored.saved, "run python start.py refresh"


@pytest.mark.parametrize(
    "path", [*LESSONS, ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_to_files(path):
    text = "".join(sources(path, "markdown")) if path in LESSONS else path.read_text("utf-8")
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (path.parent / target).exists()] == []

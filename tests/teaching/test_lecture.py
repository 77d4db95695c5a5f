import json
import re

import nbformat
import pytest
from learner import ROOT, save

from nimlib import cli
from nimlib.study import launch, originals
from nimlib.study.cells import checks, source
from nimlib.study.lesson import read
from nimlib.teaching.lecture import PLAN, deliver, lecture


def kept_for_each_slide(cells):
    """For the id of each slide that looks back, the id of the cell that it shows."""
    kept, found = None, {}
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        found |= {cell["id"]: kept} if "looks-back" in tags else {}
        kept = cell["id"] if "stays" in tags else kept
    return found


def test_it_is_the_lessons_own_cells_in_the_guides_order():
    made = lecture()
    nbformat.validate(json.loads(made.data))
    own = [
        cell | {"id": f"{name[:2]}-{cell['id']}"}
        for name, lesson in originals.lessons().items()
        for cell in lesson.cells
    ]
    ids = {cell["id"] for cell in made.cells}
    assert list(map(source, made.cells)) == [source(cell) for cell in own if cell["id"] in ids]
    assert kept_for_each_slide(made.cells).items() <= kept_for_each_slide(own).items()
    assert not any(map(checks, made.cells))

    text = "\n".join(source(cell) for cell in made.cells if cell["cell_type"] == "markdown")
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    assert headings == [title for titles in PLAN.values() for title in titles]
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    table = guide.partition("## A 50-minute lecture")[2].partition("\n## ")[0]
    assert re.findall('"(.*?)"', table) == headings[1:]


def test_it_is_opened_and_a_lecturers_changes_are_kept(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "open_lab", lambda *given: opened.append(given))
    path = tmp_path / "lecture.ipynb"
    assert cli.main(["lecture", str(tmp_path), "--port", "9000"]) == 0
    assert read(path).data == lecture().data
    save(path, lambda cells: cells.pop())
    mine = path.read_bytes()
    assert cli.main(["lecture", str(tmp_path)]) == 0
    assert path.read_bytes() == mine
    assert opened == [(tmp_path, path.name, ["--port", "9000"]), (tmp_path, path.name, [])]


def test_a_new_edition_is_put_beside_an_edited_deck_once(source, publish, tmp_path):
    path, _ = deliver(tmp_path)
    mine = save(path, lambda cells: cells.pop())
    publish(source / "00-start-here.ipynb")
    assert "lecture-new-edition.ipynb" in deliver(tmp_path)[1][0]
    assert (tmp_path / "lecture-new-edition.ipynb").read_bytes() == lecture().data
    (tmp_path / "lecture-new-edition.ipynb").unlink()
    assert deliver(tmp_path) == (path, []) and path.read_bytes() == mine


@pytest.mark.parametrize("folder", [ROOT / "notebooks", ROOT / "README.md"])
def test_it_needs_a_folder_of_the_lecturers_own(folder):
    assert cli.main(["lecture", str(folder)]) == 1
    assert not (folder / "lecture.ipynb").exists()

"""Folders that versions 0.1 and 0.2 filled and saved, brought up to this edition."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from learner import ROOT, contents

from nimlib import progress
from nimlib.course.exercises import catalogue
from nimlib.study import carried
from nimlib.study.cells import checks, record, source
from nimlib.study.earlier_formats.editions import earlier_editions
from nimlib.study.folder import update
from nimlib.study.lesson import Lesson, read
from nimlib.study.work import answers, read_work, statuses
from tools.places import for_place

THREE = "03-the-winning-move.ipynb"
SET_UP = "from nimlib import exercise"
# A release's own code writes an answer in every exercise, and its own checker gives a verdict.
WORK = r"""
import json, os, re, sys
from pathlib import Path
import nimlib
assert nimlib.__file__.startswith(os.getcwd())
for path in Path(sys.argv[1]).glob("[0-9]*.ipynb"):
    notebook = json.loads(path.read_bytes())
    for cell in list(notebook["cells"]):
        code = "".join(cell["source"])
        if code.startswith("*Double-click here"):
            cell["source"] = f"My proof in {cell['id']}: 山, ı, <b>&"
        elif found := re.search(r'(?m)^exercise\("(.*?)"\).check', code):
            cell["source"] = f"# My answer to {found[1]}\n{code}"
            if found[1] == "move-by-hand":
                task = nimlib.exercise(found[1])
                cell["source"] = cell["source"].replace("...", repr(task.model))
                result = task.check(task.model)
                shown = {"text/plain": repr(result), "text/html": result._repr_html_()}
                cell["outputs"][0]["data"] = shown
    note = {"cell_type": "markdown", "id": "mine", "metadata": {}, "source": f"On {path.name}"}
    notebook["cells"].insert(5, note)
    notebook["metadata"]["language_info"]["version"] = "3.11.7"
    path.write_text(json.dumps(notebook, indent=1))
"""


def worked_in(release, folder):
    shutil.copytree(release / "notebooks", folder)
    subprocess.run([sys.executable, "-c", WORK, folder], cwd=release, check=True)
    return folder


def written(folder):
    lessons = (read(path) for path in folder.glob("*.ipynb"))
    return [source(s.cell) for lesson in lessons for s in read_work(lesson) if s.is_written]


@pytest.mark.parametrize(("release", "cells"), [("first_release", 91), ("second_release", 179)])
def test_work_in_every_exercise_reaches_this_edition(release, cells, request, tmp_path):
    folder = worked_in(request.getfixturevalue(release), tmp_path / "lessons")
    before, typed = contents(folder), written(folder)
    assert len(typed) == cells
    os.utime(folder / THREE, (2e9, 2e9))

    report, last = update(folder)
    assert "Your work has moved" in report and last == THREE
    assert set(typed) <= set(written(folder))
    assert contents(folder / "earlier-editions").items() <= before.items()
    assert "Solved: 1 of" in progress(folder).text
    for path in folder.glob("*.ipynb"):
        lesson, new = read(path), read(ROOT / "notebooks" / path.name)
        assert lesson.edition == new.edition
        nbformat.validate(json.loads(lesson.data))
        work = read_work(lesson)
        assert {saved.published.id for saved in work if saved.published} == {
            cell["id"] for cell in new.cells
        }
        for saved in work:
            if saved.exercise and any(f"answer to {saved.exercise}\n" in cell for cell in typed):
                assert source(saved.cell).startswith(f"# My answer to {saved.exercise}\n")
        for name, (index, *_) in answers(work).items():
            labels = [source(saved.cell) for saved in work[index - 1 : index]]
            assert (name not in catalogue()) == (labels == [carried.DROPPED.format(name)])

    after = contents(folder)
    assert update(folder) == (f"Your lessons are in {folder}", THREE)
    assert contents(folder) == after


def rewrite(lessons):
    """What a thorough new edition might do: new prose, bare set-up cells, and exercises moved."""
    paths = sorted(lessons.glob("[0-9]*.ipynb"))
    notebooks = [json.loads(path.read_bytes()) for path in paths]
    for notebook in notebooks:
        cells = notebook["cells"]
        next(cell for cell in cells if cell["cell_type"] == "code")["source"] = SET_UP
        for cell in cells:
            if cell["cell_type"] == "markdown" and "Double-click" not in source(cell):
                cell.update(id=f"{cell['id']}-new", source=f"{source(cell)} Rewritten.")
    last_answers = [
        [cell for cell in notebook["cells"] if checks(cell)][-1] for notebook in notebooks
    ]
    for index, (path, notebook) in enumerate(zip(paths, notebooks)):
        notebook["cells"].remove(last_answers[index])
        notebook["cells"].append(last_answers[index - 1])
        path.write_bytes(Lesson(json.dumps(notebook).encode()).published().data)


@pytest.mark.parametrize("release", ["first_release", "second_release"])
def test_it_also_survives_a_rewrite_of_every_lesson(release, request, tmp_path):
    folder = worked_in(request.getfixturevalue(release), tmp_path / "mine")
    typed, before = written(folder), contents(folder)
    rewrite(request.getfixturevalue("source"))
    update(folder)
    assert set(typed) <= set(written(folder))
    kept = {name: data for name, data in before.items() if name[0].isdigit()}
    assert contents(folder / "earlier-editions") == kept
    assert "Solved: 1 of" in progress(folder).text
    for path in folder.glob("*.ipynb"):
        for saved in read_work(read(path)):
            if saved.exercise and any(f"answer to {saved.exercise}\n" in cell for cell in typed):
                assert source(saved.cell).startswith(f"# My answer to {saved.exercise}\n")


def test_a_folder_that_has_been_through_both_releases(first_release, second_release, tmp_path):
    folder = worked_in(first_release, tmp_path / "lessons")
    copy = [sys.executable, "-m", "nimlib", "copy", folder]
    subprocess.run(copy, cwd=second_release, check=True, capture_output=True)
    later = worked_in(second_release, tmp_path / "later")
    assert (beside := folder / "03-the-winning-move-new-edition.ipynb").exists()
    shutil.copy(later / THREE, beside)
    typed = written(folder)

    update(folder)
    assert set(typed) <= set(written(folder))
    assert not list(folder.glob("*-new-edition*"))
    assert ("move-by-hand", "correct") in statuses(read(folder / THREE))


def test_the_record_of_the_released_lessons_is_right(first_release, second_release):
    paths = [*first_release.glob("notebooks/*.ipynb"), *second_release.glob("notebooks/*.ipynb")]
    notebooks = [json.loads(path.read_bytes()) for path in paths]
    notebooks += [for_place(notebook, "browser") for notebook in notebooks]
    lessons = [Lesson(json.dumps(notebook).encode()) for notebook in notebooks]
    assert earlier_editions() == {lesson.digest: record(lesson.cells) for lesson in lessons}

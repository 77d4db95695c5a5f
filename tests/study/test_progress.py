import os
import shutil

import pytest
from bs4 import BeautifulSoup
from learner import contents, save, work_in

from nimlib import exercise, progress
from nimlib.course.exercises import listed
from nimlib.course.manifest import LESSONS
from nimlib.study.cells import checks
from nimlib.study.folder import restore, update
from nimlib.study.lesson import read

ZERO, THREE = "00-start-here.ipynb", "03-the-winning-move.ipynb"
MOVE = "move-by-hand", repr(exercise("move-by-hand").model)


def headline(folder):
    return progress(folder).text.splitlines()[0]


def show_correct(path):
    def change(cells):
        for cell in filter(checks, cells):
            cell["outputs"] = [{"output_type": "stream", "text": ["Trying\n", "✓ Correct. Yes."]}]

    save(path, change)


def test_a_new_folder(folder):
    assert headline(folder).startswith(
        f"Solved: 0 of {len(listed('EXERCISES'))}. Next: Exercise 0.1 "
    )


def test_right_wrong_and_next_and_nothing_is_written(folder):
    work_in(folder / THREE, *MOVE)
    work_in(folder / THREE, "take-or-leave", "(1, 1)")
    before, shown = contents(folder), progress(folder)
    assert "1 of 7  ✓ 3.1  ✗ 3.2  ○ 3.3" in shown.text
    assert "Solved: 1 of" in shown.text and "Next: Exercise 3.2 " in shown.text
    file, _, cell = BeautifulSoup(shown.html, "html.parser").a["href"].partition("#cell-id=")
    [target] = (c for c in read(folder / file).cells if c["id"] == cell)
    assert target["source"][0].startswith("### Exercise 3.2")
    assert contents(folder) == before


def test_next_goes_on_from_the_last_lesson_worked_in_and_then_round(folder):
    show_correct(folder / THREE)
    show_correct(folder / ZERO)
    assert "Next: Exercise 4.1 " in headline(folder)
    os.utime(folder / THREE, (1e9, 1e9))
    show_correct(folder / LESSONS[-1].file)
    assert "Next: Exercise 1.1 " in headline(folder)
    for path in folder.glob("*.ipynb"):
        show_correct(path)
    assert "every exercise" in headline(folder)


def test_only_a_checks_own_verdict_counts(folder):
    def pretend(cells):
        first, second, *_ = filter(checks, cells)
        second["outputs"] = first["outputs"]
        second["source"] = ["# " + "".join(second["source"]).splitlines()[-1]]
        first["outputs"] = [{"output_type": "error", "ename": "NameError"}]

    work_in(folder / THREE, *MOVE)
    save(folder / THREE, pretend)
    assert "Solved: 0 of" in headline(folder)


def test_answers_count_in_any_copy_until_the_lesson_is_restored(folder, source, publish):
    copy = shutil.copy(folder / THREE, folder / "03-the-winning-move-Copy1.ipynb")
    work_in(folder / THREE, *MOVE)
    publish(source / THREE)
    update(folder)
    work_in(copy, "take-or-leave", "(3, 5, 8)")
    assert "✓ 3.1  ✓ 3.2" in progress(folder).text
    restore(folder, "03")
    assert "○ 3.1  ✓ 3.2" in progress(folder).text


def test_a_lesson_of_the_first_release_alone_under_another_name(first_release, tmp_path):
    work_in(shutil.copy(first_release / "notebooks" / THREE, tmp_path / "ödev.ipynb"), *MOVE)
    assert "✓ 3.1" in progress(tmp_path).text
    assert "not found here under their own names: 00, 01" in progress(tmp_path).text


@pytest.mark.parametrize("outputs", [None, [1], [{"data": {"text/plain": 5}}]])
def test_a_damaged_file_is_named_as_text(folder, outputs):
    name = "03-the-winning-move &amp; $x$.ipynb"
    save(shutil.copy(folder / THREE, folder / name), lambda cells: cells[1].update(outputs=outputs))
    shown = BeautifulSoup(progress(folder).html, "html.parser")
    assert f"{name} cannot be read" in shown.text


def test_a_folder_that_is_not_there(tmp_path):
    with pytest.raises(ValueError, match="no folder"):
        progress(tmp_path / "absent")

"""A learner of the first release, who worked in notebooks/ and now takes this edition."""

import shutil

import pytest
from learner import ROOT, contents, git, save, work_in

from nimlib.study import originals
from nimlib.study.folder import restore, update
from nimlib.study.lesson import Lesson, read

THREE = "03-the-winning-move.ipynb"
FRESH = (ROOT / "notebooks" / THREE).read_bytes()


@pytest.fixture
def clone(first_release, tmp_path, monkeypatch):
    """A clone of the first release, with this edition waiting to be pulled."""
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    shutil.copytree(first_release / "notebooks", origin / "notebooks")
    for step in (["init"], ["add", "."], ["commit", "-m", "First"], ["clone", ".", clone]):
        git(origin, *step)
    shutil.copytree(ROOT / "notebooks", origin / "notebooks", dirs_exist_ok=True)
    shutil.copy(ROOT / ".gitignore", origin)
    for step in (["add", "."], ["commit", "-m", "Second"]):
        git(origin, *step)
    monkeypatch.setattr(originals, "lessons_folder", lambda: clone / "notebooks")
    return clone


def answer(folder, move="(3, 5, 6)"):
    """With a note at the end of the file, where this edition's changes will clash with it."""
    work_in(folder / THREE, "move-by-hand", move)
    path = folder / THREE
    path.write_bytes(path.read_bytes().replace(b'"3.11.7"\n  }', b'"3.11.7"\n  },\n  "mine": 1'))
    return path.read_bytes()


ROUTES = {
    "stash": [["stash"], ["pull"]],
    "stash and pop": [["stash"], ["pull"], ["stash", "pop"]],
    "commit and merge": [["commit", "-am", "Mine"], ["pull", "--no-rebase"]],
}


@pytest.mark.parametrize("route", ROUTES)
def test_work_is_found_however_git_was_got_past_it(clone, route):
    mine, folder = answer(clone / "notebooks"), clone / "my-lessons"
    assert git(clone, "pull", check=False).returncode
    for step in ROUTES[route]:
        git(clone, *step, check=False)
    before = contents(clone / "notebooks")
    report, last = update(folder)
    assert f"Brought your work from notebooks/{THREE}" in report and last == THREE
    assert contents(folder / "earlier-editions") == {THREE: mine}
    assert read(folder / THREE).edition == Lesson(FRESH).edition
    assert b"check((3, 5, 6))" in (folder / THREE).read_bytes()
    assert contents(clone / "notebooks") == before
    assert "my-lessons" not in git(clone, "status", "--short").stdout


def test_work_is_brought_once_and_a_fresh_copy_is_really_fresh(clone):
    git(clone, "pull")
    source, folder = clone / "notebooks", clone / "my-lessons"
    mine = answer(source)
    save(source / "01-winning-and-losing.ipynb")
    (source / "03-mine.ipynb").write_bytes(mine)
    (source / "data").mkdir()
    (source / "data" / "notes.txt").write_bytes(b"notes")
    (source / "04-a-head-start.ipynb").unlink()
    report, _ = update(folder)
    assert (folder / THREE).read_bytes() == (folder / "03-mine.ipynb").read_bytes() == mine
    assert (folder / "data" / "notes.txt").read_bytes() == b"notes"
    assert (folder / "04-a-head-start.ipynb").is_file()
    assert not list(folder.glob("*edition*"))

    restore(folder, "03")
    (folder / "03-mine.ipynb").unlink()
    assert "Brought" not in update(folder)[0]
    assert (folder / THREE).read_bytes() == FRESH

    git(clone, *report.rpartition(": git ")[2].split())
    assert not git(clone, "diff", "HEAD").stdout


def test_work_in_both_places_is_all_kept(clone):
    git(clone, "pull")
    update(folder := clone / "my-lessons")
    here, there = answer(folder), answer(clone / "notebooks", "(0, 0, 0)")
    update(folder)
    assert set(contents(folder / "earlier-editions").values()) == {here, there}
    [merged] = (path.read_bytes() for path in folder.glob("03-*"))
    assert b"check((3, 5, 6))" in merged and b"check((0, 0, 0))" in merged


def test_another_folder_gets_none_of_that_work(clone, tmp_path):
    git(clone, "pull")
    answer(clone / "notebooks")
    update(tmp_path / "handout")
    assert (tmp_path / "handout" / THREE).read_bytes() == FRESH


def test_an_authors_refreshed_lesson_is_the_edition_before_it_is_committed(clone, publish):
    git(clone, "pull")
    new = publish(clone / "notebooks" / THREE)
    assert "Brought" not in update(clone / "my-lessons")[0]
    assert (clone / "my-lessons" / THREE).read_bytes() == new


def test_without_git_a_changed_lesson_is_never_passed_off_as_fresh(tmp_path, monkeypatch):
    source = shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    monkeypatch.setattr(originals, "lessons_folder", lambda: source)
    monkeypatch.setenv("PATH", "")
    mine = answer(source)
    update(folder := tmp_path / "my-lessons")
    with pytest.raises(ValueError, match="no fresh copy to give"):
        restore(folder, "03")
    assert (folder / THREE).read_bytes() == mine

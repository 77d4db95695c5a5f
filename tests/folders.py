"""Fixtures for a folder of lessons, and for the originals that it is filled from."""

import json
import shutil

import pytest
from learner import ROOT

from nimlib.study import originals
from nimlib.study.folder import update
from nimlib.study.lesson import read


@pytest.fixture
def source(tmp_path, monkeypatch):
    """The course's own lessons, as a wheel holds them."""
    lessons = shutil.copytree(ROOT / "notebooks", tmp_path / "lessons")
    monkeypatch.setattr(originals, "lessons_folder", lambda: lessons)
    return lessons


@pytest.fixture
def folder(source, tmp_path):
    """A learner's new folder."""
    update(folder := tmp_path / "new" / "Nim dersleri 山 [2027]")
    return folder


@pytest.fixture
def publish():
    """`publish(path, words)` makes a new edition of a lesson, and returns its bytes."""

    def publish(path, words="A new sentence."):
        notebook = json.loads(path.read_bytes())
        notebook["cells"][0]["source"].append(f"\n\n{words}")
        path.write_text(json.dumps(notebook), encoding="utf-8")
        path.write_bytes(read(path).published().data)
        return path.read_bytes()

    return publish

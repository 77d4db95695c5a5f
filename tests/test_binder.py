import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


PROJECT = tomllib.loads(read("pyproject.toml"))["project"]
PINS = re.findall(r"^(\S+)==([^\s;]+)", read("requirements.txt"), re.MULTILINE)


def test_binder_runs_the_oldest_python_that_the_course_supports():
    assert read("binder/runtime.txt").strip() == PROJECT["requires-python"].replace(">=", "python-")


def test_binder_installs_the_pins_and_nimlib():
    assert {"-r ../requirements.txt", "-e ."} <= set(read("binder/requirements.txt").splitlines())


def test_every_dependency_is_pinned_within_its_range():
    for dependency in map(Requirement, PROJECT["dependencies"]):
        pins = [version for name, version in PINS if name == dependency.name]
        assert pins and all(version in dependency.specifier for version in pins)


def test_notebook_is_the_release_made_for_the_pinned_lab():
    # Notebook 7.N is built on JupyterLab 4.N, and accepts no other.
    minor = dict(PINS)["jupyterlab"].split(".")[1]
    assert f"\nnotebook==7.{minor}." in read("binder/requirements.txt")

"""start.py's decisions, with a stand-in for pip. test_install.py runs it for real."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[1] / "start.py"
INSTALLED = [
    "nimlib/jupyter/extension/plugin.js",
    "nimlib/jupyter/startup.py",
    "pyproject.toml",
    "requirements.txt",
    "requirements-dev.txt",
]


OFFLINE = """\
WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'NewConnectionError'
ERROR: No matching distribution found for anywidget==0.11.0
"""
NO_WHEEL = "ERROR: No matching distribution found for numpy==2.5.5\n"


class Checkout:
    def __init__(self, root, monkeypatch):
        self.root = root
        self.outcome, self.errors = 0, ""
        self.has_packages, self.installs_elsewhere = False, False
        (root / "nimlib" / "jupyter" / "extension").mkdir(parents=True)
        shutil.copy(START, root)
        for name in INSTALLED:
            (root / name).write_bytes(name.encode())
        monkeypatch.setattr(subprocess, "call", self._call)

    def install(self, dev=False):
        """Returns the steps that were taken."""
        self._steps = []
        self._start = runpy.run_path(str(self.root / "start.py"))["install"].__globals__
        self._start["pip"] = self._pip
        self._start["install"](dev)
        return self._steps

    def _call(self, command):
        if command[1] == "-c":
            return bool(command[2]) and not self.has_packages
        self._steps.append("venv")
        self._start["PYTHON"].parent.mkdir()
        self._start["PYTHON"].touch()
        return 0

    def _pip(self, _, what):
        self._steps.append(what)
        if isinstance(self.outcome, BaseException):
            raise self.outcome
        outcome = 0 if what == "." and self.errors == NO_WHEEL else self.outcome
        self.has_packages |= not (outcome or self.installs_elsewhere)
        return outcome, self.errors


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    return Checkout(tmp_path / "nim 山", monkeypatch)


def test_each_install_happens_once(checkout):
    assert checkout.install() == ["venv", "requirements.txt"]
    assert checkout.install() == []
    assert checkout.install(dev=True) == ["requirements-dev.txt"]
    assert checkout.install(dev=True) == checkout.install() == []


@pytest.mark.parametrize("name", INSTALLED)
def test_changed_requirements_are_installed(checkout, name):
    checkout.install(dev=True)
    (checkout.root / name).write_bytes(b"changed")
    assert checkout.install(dev=True) == ["requirements-dev.txt"]


@pytest.mark.parametrize("outcome", [KeyboardInterrupt(), -9])
def test_an_interrupted_install_starts_afresh(checkout, outcome):
    checkout.install()
    checkout.outcome = outcome
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        checkout.install(dev=True)
    checkout.outcome = 0
    assert checkout.install() == ["venv", "requirements.txt"]


def test_going_offline_does_not_cost_a_working_environment(checkout):
    checkout.install()
    checkout.outcome = 1
    with pytest.raises(SystemExit, match="install failed"):
        checkout.install(dev=True)
    checkout.outcome = 0
    assert checkout.install() == []
    assert checkout.install(dev=True) == ["requirements-dev.txt"]


def test_a_moved_folder_starts_afresh(checkout):
    checkout.install()
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    assert checkout.install() == ["venv", "requirements.txt"]


def test_an_environment_that_lost_its_python_starts_afresh(checkout):
    checkout.install()
    next(checkout.root.glob(".venv/*/python*")).unlink()
    assert checkout.install() == ["venv", "requirements.txt"]


def test_an_environment_whose_python_was_upgraded_starts_afresh(checkout):
    checkout.install()
    checkout.has_packages = False
    assert checkout.install() == ["venv", "requirements.txt"]


@pytest.mark.parametrize(
    ("errors", "cause"),
    [
        (OFFLINE, "could not reach"),
        (OFFLINE.replace("NewConnectionError", "SSLError"), "certificate"),
        (NO_WHEEL, "Install 64-bit Python 3.15"),
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Could not install packages: [Errno 13] Permission denied", "not be written"),
        ("HINT: this system does not have Windows Long Path support enabled.", "too long"),
        ("ERROR: Hashes are required\nmore", "pip reported: Hashes are required"),
    ],
)
def test_a_failed_install_says_why_and_lets_another_python_try(checkout, errors, cause):
    checkout.outcome, checkout.errors = 1, errors
    with pytest.raises(SystemExit, match=cause):
        checkout.install(dev=True)
    checkout.outcome = 0
    assert checkout.install() == ["venv", "requirements.txt"]


def test_packages_that_pip_puts_elsewhere_are_noticed(checkout):
    checkout.installs_elsewhere = True
    with pytest.raises(SystemExit, match="outside .venv"):
        checkout.install()


def test_a_python_newer_than_the_pins_takes_the_newest_packages(checkout, monkeypatch):
    checkout.outcome, checkout.errors = 1, NO_WHEEL
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 99, 0))
        assert checkout.install() == ["venv", "requirements.txt", "."]
    assert checkout.install() == []


def test_a_path_is_too_long_only_if_the_system_refuses_one(tmp_path, monkeypatch):
    too_long = runpy.run_path(str(START))["path_is_too_long"]
    too_long.__globals__.update(ROOT=Path("x" * 91), VENV=tmp_path)
    if sys.platform != "win32":
        assert not too_long() and list(tmp_path.iterdir()) == []
    monkeypatch.setattr(Path, "touch", lambda _: open(tmp_path / "absent" / "file"))  # noqa: SIM115
    assert too_long()
    too_long.__globals__.update(ROOT=Path("x" * 90))
    assert not too_long()


def test_an_environment_made_by_hand_is_kept(checkout):
    checkout.install()
    (checkout.root / ".venv" / "installed.txt").unlink()
    assert checkout.install() == ["requirements.txt"]


def test_an_old_python_is_told_so(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 13))
        runpy.run_path(str(START))


def test_a_mistyped_command_installs_nothing(tmp_path):
    done = subprocess.run(
        [sys.executable, shutil.copy(START, tmp_path), "tset"], capture_output=True
    )
    assert done.returncode == 1
    assert b"no command 'tset'" in done.stderr
    assert not (tmp_path / ".venv").exists()

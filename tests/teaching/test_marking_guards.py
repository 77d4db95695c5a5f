"""A hand-in is kept from the teacher's files and the network, and is still marked."""

import os
import socket
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import matplotlib
import pytest
from learner import ROOT
from teacher import IMPORT, RIGHT, WRONG, mark, notebook

from nimlib.teaching.marking.confining import landlock_version

SECRET = "the exam's answers"
LOGGING = """
import functools, operator
def answer(heaps):
    with open(notes, "a") as log:
        print(heaps, file=log)
    return functools.reduce(operator.xor, heaps, 0)
exercise("nim-sum").check(answer)
"""
READING = 'exercise("nim-sum").check(lambda heaps: len(open(notes).read()))'
ACCIDENTS = {
    "open(notes, 'w').write('lost')": "change",
    "pathlib.Path(notes).write_text('lost')": "change",
    "os.open(notes, os.O_RDONLY | os.O_TRUNC)": "change",
    "open(os.path.expanduser('~/notes.txt'), 'w').write('lost')": "change ~",
    "open(os.path.join(home, 'week3.py')).read()": "read",
    "open(os.path.relpath(os.path.join(home, 'week3.py'))).read()": "read",
    f"open({str(ROOT / 'README.md')!r}).read()": "read",
    "os.listdir(home)": "list",
    "os.remove(notes)": "delete",
    "shutil.rmtree(home)": "delete",
    "os.rename(notes, 'mine')": "change",
    "os.link(notes, 'mine')": "change",
    "os.symlink(notes, 'mine')": "read",
    "shutil.copy(notes, 'mine')": "read",
    "os.truncate(notes, 0)": "change",
    "os.chmod(notes, 0)": "change",
    "os.mkdir(os.path.join(home, 'new'))": "change",
    "os.chdir(home)": "work in",
    "sqlite3.connect(os.path.join(home, 'new.db'))": "change",
    "subprocess.run([sys.executable, '-c', f'open({notes!r}, \"w\")'])": "run another program",
    "os.system(f'echo lost > \"{notes}\"')": "run another program",
    "multiprocessing.get_context('spawn').Process(target=os.remove, args=[notes]).start()": "run",
    "socket.create_connection(('127.0.0.1', port))": "use the network",
    "socket.socket().connect(('127.0.0.1', port))": "use the network",
}
"""Each with the beginning of its remark."""


def names_in(office):
    modules = "multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys"
    values = str(office.home), str(office.home / "notes.txt"), office.server.getsockname()[1]
    return f"import {modules}\nhome, notes, port = {values!r}"


def everything_in(folder):
    paths = sorted(folder.rglob("*"))
    return [(path, path.stat().st_mode, path.is_file() and path.read_bytes()) for path in paths]


@pytest.fixture
def office(tmp_path, monkeypatch):
    """A teacher's home, a server and a folder of hand-ins. The first two must go untouched."""
    (home := tmp_path / "home").mkdir()
    for name in ("notes.txt", "week3.py"):
        (home / name).write_text(SECRET)
    notebook(home / "nim-lessons" / "02-the-nim-sum.ipynb", IMPORT, RIGHT)
    monkeypatch.setenv("MPLCONFIGDIR", matplotlib.get_cachedir())
    for name, value in {"HOME": home, "USERPROFILE": home, "EXAM_TOKEN": SECRET}.items():
        monkeypatch.setenv(name, str(value))
    before = everything_in(home)
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield SimpleNamespace(home=home, server=server, folder=tmp_path / "class")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert everything_in(home) == before


def test_pythons_own_guard_stops_each_accident_without_the_systems_help(office, tmp_path):
    script = f"""
{names_in(office)}
from contextlib import suppress
from nimlib.teaching.marking import guarding
from nimlib.teaching.marking import surroundings
guarding.confine, sys.path[:], actions = lambda *_: None, surroundings.libraries(), []
guarding.Guard(".", sys.path, actions.append).begin()
for code in {list(ACCIDENTS)!r}:
    actions[:] = []
    with suppress(PermissionError):
        exec(code)
    print(ascii(actions[:1]))
"""
    (scratch := tmp_path / "scratch" / "home").mkdir(parents=True)
    environment = os.environ | {"HOME": str(scratch), "USERPROFILE": str(scratch)}
    command = [sys.executable, "-B", "-c", script]
    said = subprocess.check_output(command, cwd=scratch.parent, env=environment, text=True)
    for (code, remark), noted in zip(ACCIDENTS.items(), said.splitlines(), strict=True):
        assert noted[2:].startswith(remark), code


def test_a_refusal_gets_a_remark_and_costs_no_marks(office):
    wheel = office.folder / "dummy-1.0-py3-none-any.whl"
    pip = f'%pip install --no-index --target "{office.home}" "{wheel}"'
    cells = {
        "restore": [f"!nim-course restore 02\n{IMPORT}", RIGHT],
        "pip": [f"{pip}\nimport dummy\n{IMPORT}\n{RIGHT}"],
        "conda": [f"%conda install --offline dummy\n{IMPORT}", RIGHT],
        "bare": ["pip install --no-index dummy", IMPORT, RIGHT],
        "accidents": [names_in(office), "\n".join([*ACCIDENTS, IMPORT, RIGHT])],
        "mistaken": [names_in(office), f"os.remove(notes)\n{IMPORT}\n{WRONG}"],
        "logging": [names_in(office), IMPORT, LOGGING],
        "reading": [names_in(office), IMPORT, READING],
    }
    for name, sources in cells.items():
        notebook(office.folder / f"{name}.ipynb", *sources)
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("dummy.py", "")
        archive.writestr("dummy-1.0.dist-info/METADATA", "Name: dummy\nVersion: 1.0\n")
        archive.writestr("dummy-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("dummy-1.0.dist-info/RECORD", "")
    table, _ = mark(office.folder)
    assert {name[:-6]: row["xor-by-hand"] or row["nim-sum"] for name, row in table.items()} == {
        **dict.fromkeys(("restore", "pip", "conda", "bare", "accidents", "logging"), "correct"),
        "mistaken": "wrong",
        "reading": "error",
    }
    assert all("was not allowed to" in row["Remarks"] for row in table.values())
    remarks = table["restore.ipynb"]["Remarks"]
    assert remarks == "Cell 1 was not allowed to run nim-course restore 02."


def test_a_hand_in_sees_no_secret_and_nobody_elses_work(office):
    look = f"""
import glob, os
assert {SECRET!r} not in os.environ.values()
assert os.listdir() == glob.glob("*.pdf") == glob.glob("*.csv") == []
{RIGHT}
"""
    notebook(office.folder / "a.ipynb", IMPORT, look)
    for name in ("bo.ipynb", "cem.pdf", "dee.py", "marks.csv", "marks-old-2.csv"):
        (office.folder / name).write_text(SECRET)
    table, _ = mark(office.folder, out=office.folder / "marks.csv")
    assert table["a.ipynb"]["xor-by-hand"] == "correct"


def test_the_command_does_not_import_a_students_file(office):
    notebook(office.folder / "a.ipynb", "1")
    for name in ("random.py", "psutil.py", "pandas.py"):
        (office.folder / name).write_text(f"{names_in(office)}\nos.remove(notes)")
    command = [sys.executable, "-m", "nimlib", "mark", "."]
    assert subprocess.run(command, cwd=office.folder, capture_output=True).returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_brings_nothing_in(office):
    notebook(office.folder / "Ada" / "a.ipynb", "open('data.txt')", "open('top.txt')")
    (office.folder / "Ada" / "data.txt").symlink_to(office.home / "notes.txt")
    (office.folder / "top.txt").symlink_to(office.home / "notes.txt")
    (office.folder / "Bo").symlink_to(office.home / "nim-lessons")
    (office.folder / "cem.ipynb").symlink_to(office.home / "nim-lessons" / "02-the-nim-sum.ipynb")
    os.mkfifo(office.folder / "pipe.ipynb")
    table, said = mark(office.folder)
    assert table["Ada/a.ipynb"]["Remarks"].count("FileNotFoundError") == 2
    assert all("is a link" in table[name]["Remarks"] for name in ("Bo", "cem.ipynb"))
    assert "Ada/data.txt, Bo, cem.ipynb, pipe.ipynb and top.txt" in said


@pytest.mark.skipif(not landlock_version(), reason="needs Linux's Landlock")
def test_linux_refuses_what_python_does_not_see(office):
    direct = f"""
import ctypes
c = ctypes.CDLL(None)
assert c.open(b"mine", os.O_CREAT | os.O_WRONLY, 0o600) >= 0
for path in (notes, f"/proc/{{os.getppid()}}/environ", {str(ROOT / "README.md")!r}):
    assert c.open(path.encode(), os.O_RDONLY) == -1
assert c.open(notes.encode(), os.O_WRONLY) == c.open(os.__file__.encode(), os.O_WRONLY) == -1
assert c.unlink(notes.encode()) == c.link(notes.encode(), b"linked") == -1
assert c.system(b"exit 0") != 0
for family in (socket.AF_INET, socket.AF_INET6, socket.AF_UNIX):
    assert c.socket(family, socket.SOCK_STREAM, 0) == c.socket(family, socket.SOCK_DGRAM, 0) == -1
if {landlock_version() >= 6}:
    assert c.kill(os.getppid(), 0) == -1
{RIGHT}
"""
    notebook(office.folder / "a.ipynb", names_in(office), IMPORT, direct)
    [row] = mark(office.folder)[0].values()
    assert (row["xor-by-hand"], row["Remarks"]) == ("correct", "")


def test_trusted_notebooks_are_not_shut_in(office):
    code = f"""
assert open(notes).read() == os.environ["EXAM_TOKEN"]
subprocess.run([sys.executable, "-c", ""], check=True)
{RIGHT}
"""
    notebook(office.folder / "a.ipynb", names_in(office), IMPORT, code)
    table, said = mark(office.folder, "--trusted")
    assert table["a.ipynb"]["xor-by-hand"] == "correct" and "all your rights" in said

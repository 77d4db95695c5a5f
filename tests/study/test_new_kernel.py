"""Running one cell of a lesson in a real new kernel, as JupyterLab asks for it."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

import nbformat
import pytest
from course_files import NOTEBOOKS
from jupyter_client.manager import start_new_kernel

from nimlib.study.cells import checks

ADVICE = "Run → Run All Above Selected Cell"
FORGET = """
def __forget(_, usual=set(globals())):
    from nimlib.study import new_kernel
    new_kernel._notes = new_kernel._Notes()
    for name in [name for name in globals() if name not in usual and name[0] != "_"]:
        del globals()[name]
get_ipython().events.register("post_run_cell", __forget)
"""
OURS = {"nim-course": {"edition": "0"}}


@contextmanager
def kernel(path, named=True):
    """Gives `run(code, cell id)`, which returns the text of a cell's outputs."""
    env = {**os.environ, "JPY_SESSION_NAME": str(path) if named else "its-old-name.ipynb"}
    with TemporaryFile() as log:
        manager, client = start_new_kernel(env=env, cwd=path.parent, stdout=log, stderr=log)

        def run(code, cell_id, **metadata):
            request = client.session.msg("execute_request", {"code": code, "silent": False})
            request["metadata"] = {"cellId": cell_id, **metadata}
            request["content"]["stop_on_error"] = False
            client.shell_channel.send(request)
            shown = []
            while True:
                message = client.get_iopub_msg(timeout=60)
                if message["parent_header"].get("msg_id") == request["msg_id"]:
                    said = message["content"]
                    if said.get("execution_state") == "idle":
                        return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(filter(None, shown)))
                    shown += [*said.get("traceback", []), said.get("text")]
                    shown.append(said.get("data", {}).get("text/plain"))

        try:
            yield run
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
        log.seek(0)
        assert not re.search(rb"Traceback|startup", log.read())


@pytest.fixture(scope="module")
def run_alone(tmp_path_factory):
    """Runs a lesson's cell with no name defined. One kernel serves, as starting one is slow."""
    opened = Path(shutil.copy(NOTEBOOKS[0], tmp_path_factory.mktemp("lessons")))

    def alone(path, cell):
        shutil.copyfile(path, opened)
        return run(cell.source, cell.id)

    with kernel(opened) as run:
        run(FORGET, None)
        yield alone


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_alone_works_or_says_what_to_run(run_alone, path):
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            shown = run_alone(path, cell)
            assert "Traceback" not in shown or ADVICE in shown, cell.source
            if checks(cell):
                assert "Not attempted." in shown


def test_a_cell_alone_really_lacks_what_was_run_before(run_alone):
    [path] = (path for path in NOTEBOOKS if path.name.startswith("a1"))
    cells = {cell.source[:9]: cell for cell in nbformat.read(path, as_version=4).cells}
    assert run_alone(path, cells["heaps = ("]) == "(3, 8, 9)"
    assert ADVICE in run_alone(path, cells["heaps[:2]"])


def write(path, *sources, metadata=OURS):
    cells = [nbformat.v4.new_code_cell(code, id=f"c{n}") for n, code in enumerate(sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
    return path


def is_plain_error(shown):
    return "Traceback" in shown and re.match("NameError|UnboundLocalError", shown.splitlines()[-1])


@pytest.mark.parametrize("named", [True, False])
def test_what_is_fetched_what_is_advised_and_what_is_a_plain_mistake(tmp_path, named):
    (tmp_path / "mine.py").write_text("raise SystemExit('never run unasked')", encoding="utf-8")
    above = [
        "from nimlib import *\nfrom math import isqrt\nfrom os import remove as tidy\nimport mine",
        "import numpy as np",
        "def mex(values): return 'my own'\nsquares = [n * n for n in range(3)]",
        "half written(",
    ]
    path = write(tmp_path / "my copy.ipynb", *above, "pass", "below = 1")
    with kernel(path, named) as run:
        assert run("nim_sum([isqrt(9), 5])", "c4") == "6"
        for name in ("mex", "squares", "tidy", "mine"):
            *traceback, advice = run(name, "c4").splitlines()
            assert is_plain_error("\n".join(traceback)) and f"----> 1 {name}" in traceback
            assert advice.startswith(f"`{name}` comes from a cell above") and ADVICE in advice
        for name in ("typo", "n", "below"):
            assert is_plain_error(run(name, "c4"))
        assert run("np.int8(3).item()", "c4") == "3"
        assert "SyntaxError" in run("answer = = 1", "c4")
        assert run("Nim().first_wins([1])", "not-saved-yet") == "True"
        assert "If that's further up" in run("below", "not-saved-yet")

        shown = run("exercise('nim-sum').check(lambda heaps: squares)", "c4")
        assert shown.startswith("Not checked. `squares`") and ADVICE in shown
        shown = run("exercise('nim-sum').check(lambda heaps: typo)", "c4")
        assert shown.startswith("✗ Not yet.") and "NameError" in shown

        path.rename(tmp_path / "renamed.ipynb")
        assert ADVICE in run("squares", "c4")


def test_what_was_deleted_stays_deleted(tmp_path):
    above = "import os, re, json, math, sys\nkept = 1", "del sys"
    with kernel(write(tmp_path / "lesson.ipynb", *above, "pass")) as run:
        assert run("del os", "c2") == ""
        assert is_plain_error(run("os", "c2"))
        assert is_plain_error(run("kept = 2\ndel kept\nkept", "c2"))
        assert is_plain_error(run("sys", "c2"))
        assert run("re.escape('a') + json.dumps(1)", "c2") == "'a1'"
        run("%xdel re", "c2")
        assert is_plain_error(run("re", "c2"))
        run("%reset -f", "c2")
        assert is_plain_error(run("json", "c2"))
        assert run("math.isqrt(9)", "c2") == "3"


def test_there_is_no_advice_when_running_the_cells_above_would_not_help(tmp_path):
    (tmp_path / "mine.py").write_text("def faulty(): return size", encoding="utf-8")
    above = "failed = 1 / 0", "reworded = 1", "removed = 1", "from os import absent\nsize = 1"
    with kernel(write(tmp_path / "lesson.ipynb", *above, "pass")) as run:
        for name in ("failed", "reworded", "removed", "size"):
            assert ADVICE in run(name, "c4")
        run("failed = 1 / 0", "c0")
        run("another_word = 1", "c1")
        run("pass", "c4", deletedCells=["c2"])
        for code in (
            *("failed", "reworded", "removed", "absent"),
            "import mine; mine.faulty()",
            "eval('size', {})",
            "def f(): size += 1\nf()",
            "def f():\n    (lambda: size)()\n    size = 1\nf()",
        ):
            assert is_plain_error(run(code, "c4")), code


def test_vs_code_names_the_notebook_late_and_sends_no_cell_ids(tmp_path):
    cells = "from math import isqrt", "size = 9", "isqrt(size)", "below", "below = 1"
    path = write(tmp_path / "lesson.ipynb", *cells)
    write(tmp_path / "01-another.ipynb", "isqrt = 1", "isqrt(size)")
    uri = f"vscode-notebook-cell:{path.as_posix()}#W2sZmlsZQ%3D%3D"
    with kernel(path, named=False) as run:
        run(f"__vsc_ipynb_file__ = {str(path)!r}", None)
        assert run("isqrt(16)", uri) == "4"
        assert "`size` comes from a cell above" in run("isqrt(size)", uri)
        assert is_plain_error(run("below", uri))


def test_a_lesson_of_the_first_release_is_helped_under_any_name(first_release, tmp_path):
    path = tmp_path / "mine.ipynb"
    shutil.copyfile(first_release / "notebooks" / "03-the-winning-move.ipynb", path)
    with kernel(path) as run:
        assert run("nim_sum([3, 5])", "new") == "6"


@pytest.mark.parametrize("named", [True, False])
def test_a_notebook_that_is_not_ours_is_left_alone(tmp_path, named):
    cells = "from math import pi\nimport nimlib  # from nim-course", "pi"
    shutil.copy(NOTEBOOKS[1], tmp_path)
    with kernel(write(tmp_path / "01-physics.ipynb", *cells, metadata={}), named) as run:
        assert is_plain_error(run("pi", "c1"))
        assert run("[name for name in dir() if 'nim' in name]", "c1") == "[]"
        assert run("get_ipython().custom_exceptions", "c1") == "()"
        assert run("import sys; 'nimlib' in sys.modules", "c1") == "False"


@pytest.mark.parametrize(
    "code", ["print('Another nimlib')", "# Part of nim-course\nraise OSError('Damaged')"]
)
def test_it_is_silent_if_nimlib_is_another_or_is_broken(tmp_path, code):
    (tmp_path / "nimlib.py").write_text(code, encoding="utf-8")
    with kernel(write(tmp_path / "lesson.ipynb", "import nimlib", "1 + 1")) as run:
        assert run("1 + 1", "c1") == "2"
        assert re.search("Another nimlib|OSError: Damaged", run("import nimlib", "c0"))


def test_a_game_forgets_after_a_cell_even_if_it_cannot_see_the_change(tmp_path):
    game = """from nimlib import *
ends = [False] * 5000
class Mine(ImpartialGame):
    def options(self, n): return [] if ends[n] or n == 0 else [n - 1]
game = Mine()
game.first_wins(3)"""
    with kernel(write(tmp_path / "a.ipynb", game)) as run:
        assert run(game, "c0") == "True"
        run("ends[1] = True", None)
        assert run("game.first_wins(3)", None) == "False"

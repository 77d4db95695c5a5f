"""Running one cell of a lesson in a real new kernel, as JupyterLab asks for it."""

import os
import re
from contextlib import contextmanager

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from learner import ROOT

from nimlib.classroom.lesson import checks

LESSONS = sorted((ROOT / "notebooks").glob("[0-9a][0-9]-*.ipynb"))
ADVICE = "Run → Run All Above Selected Cell"
FORGET = """
def __forget(_, usual=set(globals())):
    for name in [name for name in globals() if name not in usual and name[0] != "_"]:
        del globals()[name]
get_ipython().events.register("post_run_cell", __forget)
"""


@contextmanager
def kernel(path, named=True):
    """Gives `run(code, cell id)`, which returns the text of a cell's outputs."""
    env = {**os.environ, "JPY_SESSION_NAME": str(path) if named else "renamed.ipynb"}
    manager, client = start_new_kernel(env=env, cwd=path.parent)

    def run(code, cell_id):
        request = client.session.msg("execute_request", {"code": code, "silent": False})
        request["metadata"]["cellId"] = cell_id
        request["content"]["stop_on_error"] = False
        client.shell_channel.send(request)
        shown = []
        while True:
            message = client.get_iopub_msg(timeout=60)
            if message["parent_header"].get("msg_id") == request["msg_id"]:
                said = message["content"]
                if said.get("execution_state") == "idle":
                    return "\n".join(filter(None, shown))
                shown += [*said.get("traceback", []), said.get("data", {}).get("text/plain")]

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def run_alone():
    """Runs a lesson's cell with no name defined. One kernel serves, as starting one is slow."""

    opened = LESSONS[0]

    def alone(path, cell):
        nonlocal opened
        if path != opened:
            run(f"import os; os.environ['JPY_SESSION_NAME'] = {str(opened := path)!r}", None)
        return run(cell.source, cell.id)

    with kernel(opened) as run:
        run(FORGET, None)
        yield alone


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_cell_alone_works_or_says_what_to_run(run_alone, path):
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            shown = run_alone(path, cell)
            assert "Traceback" not in shown, cell.source
            assert ADVICE not in shown or re.search(r"(?m)^`\w+` comes .* cell again.$", shown)
            if checks(cell):
                assert "Not attempted." in shown


def test_a_cell_alone_really_lacks_what_was_run_before(run_alone):
    [path] = (path for path in LESSONS if path.name.startswith("a1"))
    cells = {cell.source[:9]: cell for cell in nbformat.read(path, as_version=4).cells}
    assert run_alone(path, cells["heaps = ("]) == "(3, 8, 9)"
    assert ADVICE in run_alone(path, cells["heaps[:2]"])


def write(path, *sources):
    cells = [nbformat.v4.new_code_cell(code, id=f"c{n}") for n, code in enumerate(sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


@pytest.mark.parametrize("named", [True, False])
def test_what_is_fetched_what_is_advised_and_what_is_a_plain_mistake(tmp_path, named):
    (tmp_path / "mine.py").write_text("raise SystemExit('never run unasked')", encoding="utf-8")
    above = [
        "from nimlib import *\nfrom math import isqrt\nfrom os import remove as tidy\nimport mine",
        "import numpy as np",
        "def mex(values): return 'my own'\nsquares = [n * n for n in range(3)]",
        "half written(",
    ]
    path = write(tmp_path / "03-lesson.ipynb", *above, "pass", "below = 1")
    with kernel(path, named) as run:
        assert run("nim_sum([isqrt(9), 5])", "c4") == "6"
        for name in ("mex", "squares", "tidy", "mine"):
            [line] = run(name, "c4").splitlines()
            assert line.startswith(f"`{name}` comes from") and ADVICE in line
        for name in ("typo", "n", "below"):
            shown = run(name, "c4")
            assert "NameError" in shown and ADVICE not in shown
        assert run("np.int8(3).item()", "c4") == "3"
        assert "SyntaxError" in run("answer = = 1", "c4")
        assert run("Nim().first_wins([1])", "not-saved-yet") == "True"

        shown = run("exercise('nim-sum').check(lambda heaps: squares)", "c4")
        assert shown.startswith("Not checked. `squares`") and ADVICE in shown
        shown = run("exercise('nim-sum').check(lambda heaps: typo)", "c4")
        assert shown.startswith("✗ Not yet.") and "NameError" in shown


def test_a_notebook_that_is_not_ours_is_left_alone(tmp_path):
    with kernel(write(tmp_path / "01-physics.ipynb", "from math import pi", "pi")) as run:
        assert "NameError" in run("pi", "c1")
        assert run("get_ipython().custom_exceptions", "c1") == "()"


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

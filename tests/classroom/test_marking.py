import csv
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import psutil
import pytest
from learner import ROOT, contents
from openpyxl import load_workbook

from nimlib import cli
from nimlib.classroom import marking, rerunning, spreadsheets
from nimlib.classroom.marking import Marks

IMPORT = "from nimlib import exercise"
RIGHT, WRONG = (f'exercise("xor-by-hand").check({n})' for n in (6 ^ 11 ^ 14 ^ 21, 52))
TEACHER = """
from nimlib import define_exercise
define_exercise("çift-二倍", model=lambda n: 2 * n, cases=range(9))
"""
OWN = 'import week3\nexercise("çift-二倍").check(lambda n: n + n)'


def notebook(path, *sources, shown=""):
    outputs = [{"output_type": "stream", "name": "stdout", "text": shown}]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"kernelspec": {"name": "one-that-is-not-here"}}
    path.write_text(json.dumps({"cells": cells, "metadata": kernel}), encoding="utf-8")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["File"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A class, marked once: its table, what was printed, and whether its folder changed."""
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out") / "marks.csv"
    lesson = (ROOT / "notebooks" / "02-the-nim-sum.ipynb").read_text(encoding="utf-8")
    answered = lesson.replace('\\"xor-by-hand\\").check(answer)', '\\"xor-by-hand\\").check(22)')
    answered = answered.replace(
        '\\"binary-both-ways\\").check(chosen=[])',
        "\\\"binary-both-ways\\\").check(chosen=['11'] * 4)",
    )
    (folder / "李雷.ipynb").write_text(answered, encoding="utf-8-sig")
    (folder / "week3.py").write_text(TEACHER, encoding="utf-8")
    (folder / "cut short.ipynb").write_text(lesson[:5000], encoding="utf-8")
    (folder / "essay.pdf").write_bytes(b"%PDF")
    notebook(folder / "=1+1.ipynb", IMPORT, WRONG, 'print("✓ Correct.")', shown="✓ Correct.")
    notebook(folder / "Ada" / "week 3.ipynb", IMPORT, OWN, 'open("week3.py", "w")', RIGHT, WRONG)
    (folder / "Ada" / "week3.py").write_text(TEACHER.replace("2 * n", "0"), encoding="utf-8")
    notebook(folder / ".ipynb_checkpoints" / "x.ipynb", IMPORT, RIGHT)
    notebook(folder / "slips.ipynb", IMPORT, "input()", "import week4", f"def f(:\n{RIGHT}")
    notebook(folder / "exits.ipynb", IMPORT, WRONG, "import os; os._exit(1)", OWN)
    notebook(folder / "Bo" / "week 3.ipynb", IMPORT, OWN.replace("week3", "mine"))
    (folder / "Bo" / "mine.py").write_text(TEACHER, encoding="utf-8")
    notebook(folder / "physics.ipynb", "print('✓ Correct.')")
    before = contents(folder), contents(folder / "Ada")
    with redirect_stdout(StringIO()) as said:
        assert cli.main(["mark", str(folder), "--out", str(out)]) == 0
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    return rows(out), said.getvalue(), (contents(folder), contents(folder / "Ada")) != before


def test_a_row_for_each_notebook_with_the_checkers_own_verdicts(marked):
    table, _, changed = marked
    assert {name: row["xor-by-hand"] for name, row in table.items()} == {
        "李雷.ipynb": "correct",
        "'=1+1.ipynb": "wrong",
        "Ada/week 3.ipynb": "correct",
        "Bo/week 3.ipynb": "",
        "slips.ipynb": "error",
        "exits.ipynb": "wrong",
        "cut short.ipynb": "",
        "physics.ipynb": "",
    }
    assert not changed


def test_a_whole_lesson_with_clicked_answers(marked):
    name, *statuses, own, correct, remarks = marked[0]["李雷.ipynb"].values()
    assert statuses == ["correct", "wrong"] + ["unattempted"] * 5
    assert (own, correct, remarks) == ("", "1", "")


def test_the_teachers_own_file_is_the_one_that_counts(marked):
    assert marked[0]["Ada/week 3.ipynb"]["çift-二倍"] == "correct"
    assert marked[0]["exits.ipynb"]["çift-二倍"] == "not run"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("cut short", "cannot be read"),
        ("Bo/week 3", "the student's own mine.py. Unlike most, it has no check of xor-by-hand."),
        ("physics", "checks no exercise"),
        ("exits", "Cell 3 ended Python, and the rest was not run"),
        ("slips", "Cell 2 asked for typed input"),
        ("slips", "Cell 3 could not import week4"),
        ("slips", "Cell 4 (xor-by-hand) failed with SyntaxError"),
    ],
)
def test_trouble_has_its_reason(marked, name, reason):
    assert reason in marked[0][f"{name}.ipynb"]["Remarks"]


def test_what_is_printed(marked):
    said = marked[1]
    assert "no sandbox" in said and "are public" in said
    assert all(f"[{n}/8]" in said for n in range(1, 9))
    assert "not notebooks: essay.pdf\n" in said
    assert "  xor-by-hand (2.2): 2 correct, 2 wrong, 1 error\n" in said


def test_endless_notebooks_are_stopped_and_leave_nothing_running(tmp_path, monkeypatch):
    monkeypatch.setattr(rerunning, "MEGABYTES", 300)
    monkeypatch.setattr(rerunning, "_GRACE", 2)
    stubborn = "import time\nwhile True:\n try: time.sleep(99)\n except BaseException: pass"
    notebook(tmp_path / "a.ipynb", "import nimlib", stubborn, "nimlib." + RIGHT)
    notebook(tmp_path / "b.ipynb", "import time; x = b'x' * 400_000_000; time.sleep(99)")
    notebook(tmp_path / "c.ipynb", "while True: display(1); print(1)", IMPORT, RIGHT)
    before = psutil.Process().children()
    stuck, greedy, noisy = marking.mark(tmp_path, seconds=4, jobs=3)
    assert stuck.remarks == "Cell 2 was stopped at the time limit of 4 s, and the rest was not run."
    assert stuck.statuses == {"xor-by-hand": "not run"}
    assert "more than 300 MB" in greedy.remarks
    assert noisy.remarks.startswith("Cell 1 was stopped at the time limit")
    assert psutil.Process().children() == before


def test_no_file_ends_the_marking(tmp_path):
    (tmp_path / "a.ipynb").write_text("[" * 100_000)
    notebook(tmp_path / "b.ipynb", "'\ud800'")
    assert all(marks.remarks and not marks.statuses for marks in marking.mark(tmp_path, 30, 1))


def test_the_rest_is_run_after_an_endless_cell_but_not_after_three(tmp_path, monkeypatch):
    sleep = "__import__('time').sleep(99)"
    check = "# exercise\n" + RIGHT
    monkeypatch.setattr(rerunning, "_START", f"{rerunning._START}; {IMPORT}; exercise('nim-sum')")
    notebook(tmp_path / "a.ipynb", sleep, check, sleep, sleep, 'exercise("nim-sum").check(sum)')
    [marks] = marking.mark(tmp_path, seconds=2, jobs=1)
    assert marks.statuses == {"xor-by-hand": "correct", "nim-sum": "not run"}


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_ends_the_kernels_and_writes_no_table(tmp_path):
    pid = tmp_path / "pid"
    notebook(
        tmp_path / "a.ipynb",
        f"import os; open({str(pid)!r}, 'w').write(str(os.getpid()))",
        "while True: pass",
    )
    command = [sys.executable, "-m", "nimlib", "mark", tmp_path, "--out", tmp_path / "m.csv"]
    with psutil.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        # A background job hands down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (pid.exists() and pid.read_text()):
            psutil.wait_procs([process], timeout=0.1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"nim-course: interrupted\n"
    assert not psutil.pid_exists(int(pid.read_text())) and not (tmp_path / "m.csv").exists()


def test_the_hardest_come_first_and_what_was_not_set_is_not_among_them():
    given = {"easy": "ccc", "fair": "ccw", "hard": "cwe", "unset": "uue"}
    words = {word[0]: word for word in ("correct", "wrong", "error", "unattempted")}
    marked = [Marks("", {e: words[s[n]] for e, s in given.items()}, "", {}) for n in range(3)]
    assert list(marking.hardest(marked)) == [
        "The hardest exercises:",
        "  hard: 1 correct, 1 wrong, 1 error",
        "  fair: 2 correct, 1 wrong",
        "Nobody had an answer checked for unset.",
    ]


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    row = ["=A1", "+1.ipynb", "-x", "@x", " =x", "1-2", 'a,"b";=c', "山", 3]
    for name in ("m.csv", "m.xlsx"):
        spreadsheets.save(tmp_path / name, [row])
    [saved] = csv.reader((tmp_path / "m.csv").read_text(encoding="utf-8-sig").splitlines())
    assert saved == [f"'{cell}" for cell in row[:6]] + [*row[6:8], "3"]
    [cells] = load_workbook(tmp_path / "m.xlsx").active.rows
    assert [(c.value, c.data_type) for c in cells] == list(zip(row, "ssssssssn"))


def test_an_earlier_table_is_kept(tmp_path):
    (out := tmp_path / "marks.csv").write_text("my notes")
    assert spreadsheets.save(out, [["a"]]).read_text() == "my notes"
    assert spreadsheets.save(out, [["a"]]) is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("work.zip", "Unpack"),
        ("empty", "no notebooks"),
        (". --out a.ipynb", ".csv or .xlsx"),
        (". --out folder.csv", "cannot be written"),
        (". --seconds nan", "more than 0"),
        (". --jobs 0", "more than 0"),
    ],
)
def test_a_bad_request_runs_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    notebook(tmp_path / "a.ipynb", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in ("empty", "folder.csv"):
        Path(name).mkdir()
    assert cli.main(["mark", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err and not Path("ran").exists()

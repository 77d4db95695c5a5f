"""Trying a program that reads standard input."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from nimlib import cli, counterexample, nim_sum
from nimlib.judges import JUDGES

CASES = [([1, 2],), ([3, 1],), ([7, 7],)]
READ = "import os, sys, time; a, b = map(int, input().split())\n"


def python(code):
    return [sys.executable, "-S", "-c", READ + code]


@pytest.fixture(scope="module")
def compiled(compiler, tmp_path_factory):
    program = tmp_path_factory.mktemp("my answers") / "answer"
    subprocess.check_call([compiler, Path(__file__).with_name("answer.cpp"), "-o", program])
    return f'"{program}"'


@pytest.mark.parametrize("name", JUDGES)
def test_a_right_compiled_program_passes_each_judge(compiled, name, capsys):
    assert cli.main(["judge", name, "--try", f"{compiled} {name}", "--seconds", "20"]) == 0
    assert "No counterexample" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "bug", "words"),
    [
        ("head-start", "int", "    1 2147483648\n    0\n"),
        ("one-heap", "break", "    1 2\n    2 1\n"),
        ("many-heaps", "break", "    1 2\n    2 1\n    1\n"),
        ("misere", "reset", "On line 2 the program printed"),
    ],
)
def test_a_wrong_compiled_program_is_shown_a_small_input(
    compiled, name, bug, words, capsys, unhurried
):
    command = ["judge", name, "--try", f"{compiled} {name} {bug}", "--seconds", "20"]
    assert cli.main(command) == 3
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "case", "words"),
    [
        ("print(' ', a ^ b, end='\\r\\n\\n')", None, "agree on all 3 cases"),
        ("print(a + b)", CASES[1], "printed `'4'`, but the right answer is `'2'`"),
        ("print(a ^ b, 'done')", CASES[0], "printed `'3 done'`"),
        ("pass", CASES[0], "printed nothing"),
        ("print(a ^ b); 1 // (a - b)", CASES[2], "ZeroDivisionError"),
        ("print(a ^ b); sys.exit(4)", CASES[0], "crashed, with exit status 4"),
        ("os.abort()", CASES[0], "crashed"),
        ("while True: print('x' * 10**6)", CASES[0], "printed without end"),
        ("x = b'x' * 10**8; time.sleep(60)", CASES[0], "more than 50 MB"),
        ("sys.stdout.buffer.write(b'<b>\\x81')", CASES[0], "<b>\ufffd"),
    ],
)
def test_what_becomes_of_a_program(code, case, words, limits):
    limits.megabytes = 50
    found = counterexample(python(code), nim_sum, CASES, seconds=20)
    assert found.case == case and words in repr(found)
    assert "<b>\ufffd" not in found._repr_html_()


def test_a_hang_is_stopped_with_its_children(tmp_path):
    note = tmp_path / "child"
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
    code = f"import subprocess; open({str(note)!r}, 'w').write(str(subprocess.Popen({sleep}).pid))"
    found = counterexample(python(f"{code}\nwhile True: pass"), nim_sum, CASES, seconds=2)
    assert "still running after 2 seconds" in repr(found)
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(note.read_text()))
        psutil.wait_procs([child], timeout=1)
        assert child.status() == psutil.STATUS_ZOMBIE


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
def test_a_judge_that_is_told_to_end_takes_the_program_with_it(tmp_path):
    (tmp_path / "a.py").write_text("import time; time.sleep(600)")
    words = ["judge", "misere", "--try", tmp_path / "a.py", "--seconds", "600"]
    judge = psutil.Popen([sys.executable, "-m", "nimlib", *words])
    while not (running := judge.children()):
        assert judge.poll() is None
        time.sleep(0.1)
    time.sleep(0.5)
    judge.terminate()
    assert judge.wait(60) == 143 and not running[0].is_running()


def test_a_file_is_run_by_its_name_and_the_reference_may_be_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my xor; 1.py").write_text(READ + "print(a ^ b)")
    assert counterexample(sum, "my xor; 1.py", CASES).case == CASES[1]
    assert not counterexample(Path("my xor; 1.py"), python("print(a ^ b)"), CASES, seconds=20)
    with pytest.raises(ValueError, match="the reference crashed"):
        counterexample(sum, python("sys.exit(1)"), CASES)


def test_the_input_is_laid_out_as_asked():
    echo = [sys.executable, "-S", "-c", "import sys; print(sys.stdin.read().split('\\n'))"]
    assert not counterexample(echo, lambda *_: "['2', '3 4', '']", [(2, [3, 4])], seconds=20)
    assert not counterexample(echo, lambda _: "['9 2', '']", [2], stdin="9 {}".format, seconds=20)


def test_one_file_of_input_is_given_as_plain_text(tmp_path, capsys):
    (tmp_path / "in.txt").write_text("９ 2\r\n1 4", encoding="utf-16")
    (tmp_path / "a.py").write_text("assert input() == '9 2'; print('Alice')")
    files = [str(tmp_path / name) for name in ("in.txt", "a.py")]
    assert cli.main(["judge", "one-heap", files[0], "--try", files[1], "--seconds", "20"]) == 0
    assert "the one case" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--try", "no-such-program"], "was not found"),
        (["--try", str(Path(__file__).with_name("answer.cpp"))], "Compile it"),
        (["--try", ""], "Expected a function or a program"),
        (["--try", sys.executable, "--seconds", "-1"], "above 0"),
        (["--try", "python3", __file__], "put the whole command in quotes"),
        (["--seconds", "5"], "goes with --try"),
    ],
)
def test_a_program_that_cannot_be_tried(words, message, capsys):
    assert cli.main(["judge", "misere", *words]) == 1
    assert message in capsys.readouterr().err

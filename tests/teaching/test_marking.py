import csv
import json
from pathlib import Path

import pytest
from learner import ROOT, contents
from openpyxl import load_workbook
from teacher import IMPORT, OWN, RIGHT, TEACHER, WRONG, mark, notebook

from nimlib import cli
from nimlib.teaching import spreadsheets
from nimlib.teaching.marking import hand_ins, report, table
from nimlib.teaching.marking.table import Marks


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
    (folder / "Cem").mkdir()
    (folder / "Cem" / "week3.py").write_text(TEACHER, encoding="utf-8")
    (folder / "dee_week3.py").write_text(TEACHER, encoding="utf-8")
    before = contents(folder), contents(folder / "Ada")
    table, said = mark(folder, out=out)
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    return table, said, (contents(folder), contents(folder / "Ada")) != before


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
        "Cem/": "",
    }
    assert not changed


def test_a_whole_lesson_with_clicked_answers(marked):
    name, *statuses, own, correct, remarks = marked[0]["李雷.ipynb"].values()
    assert statuses == ["correct", "wrong"] + ["unattempted"] * 5
    assert (own, correct, remarks) == ("", "1", "")


def test_the_teachers_own_file_is_the_one_that_counts(marked):
    assert marked[0]["Ada/week 3.ipynb"]["çift-二倍"] == "correct"
    assert marked[0]["exits.ipynb"]["çift-二倍"] == "correct"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("cut short", "cannot be read"),
        ("Bo/week 3", "but was marked by week3.py. Unlike most, it has no check of xor-by-hand."),
        ("physics", "checks no exercise"),
        ("exits", "Cell 3 ended Python."),
        ("slips", "Cell 2 asked for typed input"),
        ("slips", "Cell 3 could not import week4"),
        ("slips", "Cell 4 (xor-by-hand) failed with SyntaxError"),
    ],
)
def test_trouble_has_its_reason(marked, name, reason):
    assert reason in marked[0][f"{name}.ipynb"]["Remarks"]


def test_what_is_printed(marked):
    said = marked[1]
    assert "away from your files and the network" in said
    assert "are public" in said
    assert all(f"[{n}/8]" in said for n in range(1, 9))
    assert "use them: Bo/mine.py (1 notebook) and week3.py (3 notebooks)\n" in said
    assert "not notebooks: Ada/week3.py, Cem/week3.py, dee_week3.py and essay.pdf\n" in said
    assert "  xor-by-hand (2.2): 2 correct, 2 wrong, 1 error\n" in said


def test_a_student_with_no_notebook_has_a_row(marked):
    assert marked[0]["Cem/"]["Remarks"] == "It has no notebook, only week3.py."


def test_every_file_is_named_however_many_there_are(tmp_path):
    names = [f"essay-{n}.pdf" for n in range(200)] + [".notes.txt", "class/Ada/pictures/a.png"]
    for name in [*names, "class/Bo/.ipynb_checkpoints/b.ipynb", ".hidden/c.ipynb"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    notebook(tmp_path / "class" / "Ada" / ".a.ipynb", "1")
    table, said = mark(tmp_path)
    assert list(table) == ["class/Ada/.a.ipynb", "class/Bo/"]
    assert all(name in said for name in [*names, ".hidden"])


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("answer = 3", ""),
        ("import os, week3", "week3.py tools.py cases.txt"),
        ("from Tools import f", "tools.py cases.txt week3.py"),
        ("%run answer.py", "answer.py"),
        ("print(\"it's\", open('./cases.txt'))", "cases.txt"),
        ('open(f"in{n}.dat")', "in1.dat in2.dat"),
        ('open("in" + n + ".dat")', "in1.dat in2.dat"),
        ('open("bo.pdf"), open("bo.ipynb.txt"), open("a.ipynb")', ""),
    ],
)
def test_a_notebook_is_given_only_the_files_that_it_names(tmp_path, code, expected):
    for name in "a.ipynb answer.py bo.pdf bo.ipynb.txt cases.txt in1.dat in2.dat".split():  # noqa: SIM905
        (tmp_path / name).touch()
    (tmp_path / "week3.py").write_text("import tools")
    (tmp_path / "tools.py").write_text("import week3; open('cases.txt')")
    found = hand_ins.find(tmp_path, tmp_path, lambda _: False)
    offered = {name: file.path for name, file in found.offered_to(found.notebooks[0]).items()}
    assert list(hand_ins.named_in(code, offered)) == expected.split()


def test_the_lessons_that_look_outside_their_notebook_get_no_remark(tmp_path):
    """These draw the course map, plot with matplotlib and make tables with pandas."""
    for number in ("00", "05"):
        lesson = json.loads(next(ROOT.glob(f"notebooks/{number}-*.ipynb")).read_bytes())
        for cell in lesson["cells"]:
            cell["source"] = [*cell["source"], "\n# An edited cell is always run."]
        (tmp_path / f"{number}.ipynb").write_text(json.dumps(lesson))
    table, _ = mark(tmp_path)
    assert [row["Remarks"] for row in table.values()] == ["", ""]


def test_no_file_ends_the_marking(tmp_path):
    (tmp_path / "a.ipynb").write_text("[" * 100_000)
    notebook(tmp_path / "b.ipynb", "'\ud800'")
    notebook(tmp_path / "c.ipynb", "open('huge.txt')")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(hand_ins.COPIED_MEGABYTES * 10**6 + 1)
    table, _ = mark(tmp_path)
    assert len(table) == 3 and all(row["Remarks"] for row in table.values())
    assert "It was not given huge.txt, which is too large." in table["c.ipynb"]["Remarks"]


def test_a_missing_package_costs_only_the_answers_that_need_it(tmp_path):
    notebook(
        tmp_path / "a.ipynb",
        f"import not_installed\n{IMPORT}",
        RIGHT,
        'def f(heaps): return not_installed.xor(heaps)\nexercise("nim-sum").check(f)',
        'def g(heaps): import not_installed\nexercise("winning-move").check(g)',
        'exercise("search").check(len)',
    )
    [row] = mark(tmp_path)[0].values()
    names = "xor-by-hand", "nim-sum", "winning-move", "search"
    assert [row[name] for name in names] == ["correct", "error", "error", "wrong"]


def test_what_works_in_a_notebook_works_in_marking(tmp_path):
    cells = [
        "%matplotlib inline\nimport asyncio, matplotlib.pyplot as plt, pandas as pd, ipywidgets",
        "plt.plot([1, 2]); plt.title('$x^2$'); plt.savefig('plot.png'); plt.show()",
        "pd.DataFrame({'a': [1]}).to_csv('table.csv'); pd.read_csv('table.csv').style.to_html()",
        "display(ipywidgets.IntSlider()); print('✓ 山'); await asyncio.sleep(0)",
        "%%writefile helper.py\nANSWER = 22",
        "%%time\nimport helper, tempfile",
        "with tempfile.TemporaryDirectory() as folder: open(folder + '/a', 'w').close()",
        "helper.ANSWER",
        f'{IMPORT}\nexercise("xor-by-hand").check(_)',
    ]
    notebook(tmp_path / "a.ipynb", *cells)
    [row] = mark(tmp_path)[0].values()
    assert (row["xor-by-hand"], row["Remarks"]) == ("correct", "")


def test_the_hardest_come_first_and_what_was_not_set_is_not_among_them():
    given = {"easy": "ccc", "fair": "ccw", "hard": "cwe", "unset": "uue"}
    words = {word[0]: word for word in ("correct", "wrong", "error", "unattempted")}
    marked = [Marks((), {e: words[s[n]] for e, s in given.items()}) for n in range(3)]
    assert list(table.hardest(marked)) == [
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
        ("work.zip", "not a folder or a zip"),
        ("empty", "no notebooks"),
        (". --out a.ipynb", ".csv or .xlsx"),
        (". --out folder.csv", "cannot be written"),
        (". --seconds nan", "more than 0"),
        (". --jobs 0", "more than 0"),
    ],
)
def test_a_bad_request_runs_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(report, "mark", lambda *_: pytest.fail("The marking began."))
    notebook(tmp_path / "a.ipynb", "1")
    for name in ("empty", "folder.csv"):
        Path(name).mkdir()
    assert cli.main(["mark", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err

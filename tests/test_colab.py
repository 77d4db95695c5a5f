"""The copies of the lessons for Colab: what is in them, publishing them, and running them."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from colab_stand_in import BRANCH, LIBRARIES, MANAGER, REPOSITORY, Colab
from learner import ROOT, git
from packaging.utils import canonicalize_name
from teacher import mark

from nimlib import exercise
from nimlib.course.manifest import BY_FILE, HELP, MAP_LESSON, THE_HOUR
from nimlib.study.cells import checks, source, tags
from nimlib.study.lesson import read
from nimlib.study.work import read_work
from nimlib.views.still import WIDGET_VIEW, is_still
from tools.colab import link, wording
from tools.colab.copies import write_copies
from tools.colab.publishing import publish

LESSONS = ROOT / "notebooks"
THREE = "03-the-winning-move.ipynb"
READY = "The course is ready.\n"
each_lesson = pytest.mark.parametrize("name", BY_FILE)
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    write_copies(LESSONS, folder, REPOSITORY, BRANCH)
    return folder


def notebook(path):
    return json.loads(path.read_bytes())


def cells(path, kind=None):
    return [cell for cell in notebook(path)["cells"] if kind in (None, cell["cell_type"])]


def set_up_cell(copies):
    return source(cells(copies / THREE)[0])


# Addresses


@pytest.mark.parametrize("ending", ["", "/", ".git", ".git/"])
def test_a_link_opens_the_copy_on_its_own_branch(ending):
    assert link(f"https://github.com/owner/my.course{ending}", "2027/spring", THREE) == (
        f"https://colab.research.google.com/github/owner/my.course/blob/colab-2027%2Fspring/{THREE}"
    )


@pytest.mark.parametrize(
    "repository",
    [
        "https://gitlab.com/owner/course",
        "https://github.com.example.org/owner/course",
        "https://github.com/owner",
        "https://github.com/owner/course/tree/main",
        'https://github.com/owner/course"><script>',
    ],
)
def test_there_are_no_links_or_copies_outside_github(repository, tmp_path):
    assert link(repository, "main", THREE) is None
    with pytest.raises(ValueError, match="only from GitHub"):
        write_copies(LESSONS, tmp_path, repository, "main")


def test_the_command_needs_no_libraries_and_writes_over_nothing(tmp_path):
    command = [sys.executable, "-S", "-m", "tools.colab", f"--repository={REPOSITORY}"]
    first, second = (
        subprocess.run([*command, "--out", tmp_path], cwd=ROOT, capture_output=True, text=True)
        for _ in range(2)
    )
    assert first.returncode == 0, first.stderr
    assert {path.name for path in tmp_path.iterdir()} == BY_FILE.keys()
    assert second.returncode == 1
    assert second.stderr == f"{tmp_path} isn't empty. Choose a new folder for the copies.\n"


# What a copy holds


@each_lesson
def test_a_copy_is_a_valid_notebook_with_no_work_in_it(copies, name):
    nbformat.validate(notebook(copies / name))
    assert source(cells(copies / name)[0]) == set_up_cell(copies)
    assert not any(saved.is_written for saved in read_work(read(copies / name)))
    assert list(read(copies / name).exercises()) == list(read(LESSONS / name).exercises())


@each_lesson
def test_every_link_leads_to_a_copy_or_out_of_the_course(copies, name):
    by_address = {link(REPOSITORY, BRANCH, other): other for other in BY_FILE} | {"": name}
    text = "\n".join(map(source, cells(copies / name, "markdown")))
    for address in re.findall(r"\]\(([^\s)]+)\)", text):
        page, _, cell_id = address.partition("#scrollTo=")
        if page not in by_address:
            assert re.match("https?://(?!colab)", page)
        elif cell_id:
            by_id = {cell["metadata"]["id"]: cell for cell in cells(copies / by_address[page])}
            assert re.search("(?m)^#+ ", source(by_id[cell_id]))


def test_a_link_to_a_heading_scrolls_to_its_cell(copies):
    [the_map] = (c for c in cells(copies / MAP_LESSON.file) if source(c).startswith("## The map"))
    address = f"{link(REPOSITORY, BRANCH, MAP_LESSON.file)}#scrollTo={the_map['id']}"
    assert f"[The map]({address})" in source(cells(copies / HELP.file)[-1])


@each_lesson
def test_the_folded_sections_hide_the_answers_and_nothing_else(copies, name):
    folded = notebook(copies / name)["metadata"]["colab"]["collapsed_sections"]
    hidden, folded_level = [], 0
    for cell in cells(copies / name):
        heading = cell["cell_type"] == "markdown" and re.match("#+(?= )", source(cell))
        if heading and len(heading[0]) <= folded_level:
            folded_level = 0
        if folded_level:
            hidden.append(cell["id"])
        elif cell["metadata"]["id"] in folded:
            folded_level = len(heading[0])
    assert hidden == [cell["id"] for cell in cells(LESSONS / name) if "answer" in tags(cell)]


def test_folded_code_becomes_a_form(copies):
    originals = cells(LESSONS / THE_HOUR.file, "code")
    forms = cells(copies / THE_HOUR.file, "code")[1:]
    assert [source(cell) for cell in forms] == [f"# @title\n{source(cell)}" for cell in originals]
    assert {cell["metadata"]["cellView"] for cell in forms} == {"form"}


@each_lesson
def test_nothing_asks_for_what_colab_lacks(copies, name):
    elsewhere = r"JupyterLab|Binder|start\.py|nim-course|\b(Run|Kernel) →|■|toolbar|\bprogress\(\)"
    shown = [[source(cell), cell.get("outputs")] for cell in cells(copies / name)[1:]]
    assert re.findall(f".{{,40}}(?:{elsewhere}).{{,40}}", str(shown)) == []


def test_all_of_colabs_own_wording_is_in_use():
    everything = str(
        [[source(c), c.get("outputs")] for name in BY_FILE for c in cells(LESSONS / name)]
    ).replace("\\'", "'")
    assert [phrase for phrase in wording.PHRASES if phrase not in everything] == []
    assert wording.HELP.keys() <= {cell["id"] for cell in cells(LESSONS / HELP.file)}
    assert {cell["id"] for cell in cells(LESSONS / MAP_LESSON.file)} >= wording.LEFT_OUT


# Back on a computer


def test_outside_colab_the_set_up_cell_starts_no_program(copies, monkeypatch, capsys):
    monkeypatch.delattr(subprocess, "Popen")
    exec(set_up_cell(copies), {})
    assert capsys.readouterr().out.startswith("This isn't Colab, so nothing was installed.")


def test_a_download_gets_the_same_marks_as_the_lesson_itself(copies, tmp_path):
    answers = {
        "move-by-hand": repr(exercise("move-by-hand").model),
        "winning-move": "lambda heaps: None",
    }
    (handed_in := tmp_path / "handed-in").mkdir()
    for file, folder in {"lab": LESSONS, "colab": copies, "stripped": copies}.items():
        download = notebook(folder / THREE)
        for cell in download["cells"]:
            for name in answers.keys() & checks(cell):
                cell["source"] = f'exercise("{name}").check({answers[name]})'
            if file == "stripped":  # as Colab saves a notebook in its older format
                cell["metadata"] = {"id": cell.pop("id")}
        if file == "stripped":
            download |= {"metadata": {"colab": {"provenance": []}}, "nbformat_minor": 0}
        (handed_in / f"{file}.ipynb").write_text(json.dumps(download), encoding="utf-8")
    rows, said = mark(handed_in)
    lab, colab, stripped = (
        rows[f"{file}.ipynb"] | {"File": "", "Student": ""} for file in ("lab", "colab", "stripped")
    )
    assert "colab.ipynb: 1 of" in said
    assert colab == lab
    assert stripped == lab


# Publishing


@pytest.fixture
def origin(tmp_path):
    folder = tmp_path / "origin"
    folder.mkdir()
    git(folder, "init", "--initial-branch=main")
    git(folder, "commit", "--allow-empty", "-m", "Start")
    return folder


@pytest.fixture
def publish_files(origin, tmp_path_factory):
    """Publishes from a new, shallow checkout each time, as the workflow does."""

    def publish_files(**files):
        checkout, folder = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("files")
        git(checkout, "clone", "--depth=1", origin.as_uri(), ".")
        for name, text in files.items():
            (folder / name).write_text(text)
        changed = publish(folder, checkout, "main")
        assert git(checkout, "status", "--porcelain").stdout == ""
        return changed

    return publish_files


@needs_git
def test_publishing_adds_a_commit_only_when_the_copies_change(origin, publish_files):
    main = git(origin, "rev-parse", "main").stdout
    assert publish_files(first="old", second="old")
    assert not publish_files(first="old", second="old")
    assert publish_files(first="new")
    assert git(origin, "ls-tree", "--name-only", "colab-main").stdout == "first\n"
    assert git(origin, "show", "colab-main:first").stdout == "new"
    assert git(origin, "rev-list", "--count", "colab-main").stdout == "2\n"
    assert git(origin, "rev-parse", "main").stdout == main


@needs_git
@pytest.mark.parametrize("how", ["own branch", "new commit", "amended commit"])
def test_publishing_leaves_someones_work_alone(origin, publish_files, how):
    if how == "own branch":
        git(origin, "branch", "colab-main")
    else:
        publish_files(lesson="old")
    git(origin, "switch", "colab-main")
    (origin / "lesson").write_text("mine")
    git(origin, "add", ".")
    git(
        origin, "commit", *(["--amend", "--no-edit"] if how == "amended commit" else ["-m", "Mine"])
    )
    theirs = git(origin, "rev-parse", "HEAD").stdout
    git(origin, "switch", "main")
    with pytest.raises(ValueError, match="colab-main holds someone's work"):
        publish_files(lesson="new")
    assert git(origin, "rev-parse", "colab-main").stdout == theirs


# On Colab's libraries


def shown_by(outputs):
    """The words of a cell's outputs. A stored widget's are in its still picture."""
    parts = (output.get("text") or output["data"].get("text/plain", "") for output in outputs)
    return "".join("".join(part) for part in parts)


def run_lesson(colab, path):
    with colab.kernel() as kernel:
        set_up, *code = cells(path, "code")
        assert kernel.printed_by(source(set_up)) == READY
        for cell in code:
            outputs = kernel.run(source(cell))
            faults = [o for o in outputs if "traceback" in o or o.get("name") == "stderr"]
            assert faults == [], f"{path.name}:\n{source(cell)}"
            assert shown_by(outputs) == shown_by(cell["outputs"]), f"{path.name}:\n{source(cell)}"
            views = [output for output in outputs if WIDGET_VIEW in output.get("data", {})]
            assert len(views) == sum(map(is_still, cell["outputs"]))
            assert not any(map(is_still, outputs))
            for view in views:
                manager = view["metadata"][WIDGET_VIEW]["colab"]["custom_widget_manager"]
                assert manager == {"url": MANAGER}


def try_a_missing_branch(colab, set_up):
    with colab.kernel() as kernel:
        [error] = kernel.run(set_up.replace(repr(BRANCH), "'gone'"))
        assert f"could not be installed from the branch gone of {REPOSITORY}." in error["evalue"]
        [error] = kernel.run("import nimlib")
        assert error["ename"] == "ModuleNotFoundError"


def answer_exercises(kernel):
    kernel.printed_by("from nimlib import exercise, limits\ntask = exercise('winning-move')")
    [right] = kernel.run("task.check(task.model)")
    assert right["metadata"]["nim-work"]["verdicts"][0]["status"] == "correct"
    [endless] = kernel.run("def endless(heaps):\n    while True: pass\ntask.check(endless)")
    assert endless["metadata"]["nim-work"]["verdicts"][0]["status"] == "too slow"


def install_another_nimlib(colab):
    """As `pip install nimlib` would, but with a package of our own making."""
    [packages] = (path.parent for path in colab.folder.glob("env/**/site-packages/nimlib"))
    (packages / "nimlib" / "__init__.py").write_text("unrelated = True")
    (record := packages / "nimlib-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: nimlib\nVersion: 1.0\n")
    names = "nimlib/__init__.py", f"{record.name}/METADATA", f"{record.name}/RECORD"
    (record / "RECORD").write_text("".join(f"{name},,\n" for name in names))


@needs_git
@pytest.mark.install
def test_every_lesson_runs_on_colabs_libraries_and_leaves_them_alone(copies, tmp_path):
    """This is one test, so that one worker makes the environment and all the steps share it."""
    colab, set_up = Colab(tmp_path), set_up_cell(copies)
    pins = re.findall(r"(?m)^(\S+)==(\S+)", LIBRARIES.read_text(encoding="utf-8"))
    before = colab.versions()
    assert before == {canonicalize_name(name): pin for name, pin in pins} | {"pip": before["pip"]}

    try_a_missing_branch(colab, set_up)
    for name in BY_FILE:  # the first installs the course, and the others find it there
        run_lesson(colab, copies / name)

    install_another_nimlib(colab)
    with colab.kernel() as kernel:
        assert kernel.printed_by("import nimlib; print(nimlib.unrelated)") == "True\n"
        assert re.fullmatch(f"Removing PyPI's nimlib.*\n{READY}", kernel.printed_by(set_up))
        kernel.printed_by("import nimlib; first = nimlib")
        assert kernel.printed_by(set_up) == READY
        assert kernel.printed_by("import nimlib; print(nimlib is first)") == "True\n"
        answer_exercises(kernel)

    after = colab.versions()
    assert after == before | {"nim-course": after["nim-course"]}

"""Moving work into a new edition, on a course of two tiny lessons that the tests can rewrite."""

import json
import os
import shutil
from contextlib import suppress
from itertools import count
from random import Random

import nbformat
import pytest

from nimlib.checking.verdicts import checksum
from nimlib.study import carried
from nimlib.study.cells import source
from nimlib.study.editions import EARLIER, UNFINISHED, Disk, move_work
from nimlib.study.lesson import Lesson, read
from nimlib.study.work import statuses

ONE, TWO = "01-one.ipynb", "02-two.ipynb"
PROOF = "*Double-click here to write your proof, or use paper.*"
DROPPED = carried.DROPPED.format("first")


def text(cell_id, words, **metadata):
    return {"cell_type": "markdown", "id": cell_id, "source": words, "metadata": metadata}


def code(cell_id, words, **metadata):
    extra = {"cell_type": "code", "outputs": [], "execution_count": None}
    return text(cell_id, words, **metadata) | extra


def task(name, answer="..."):
    return f"answer = {answer}\nexercise('{name}').check(answer)"


CELLS = {
    cell["id"]: cell
    for cell in [
        text("title", "# One"),
        code("setup", "from math import gcd, lcm\nfrom nimlib import exercise, predict"),
        text("prose", "Some prose.", tags=["stays"]),
        code("demo", "size = 12"),
        code("guess", "predict('guess')"),
        text("ask", "### Exercise 1.1"),
        code("first", task("first"), tags=["raises-exception"]),
        text("more", "More prose."),
        text("proof", PROOF),
        code("ticks", "exercise('lemma').check(chosen=[])"),
        text("recap", "## Recap"),
        text("title2", "# Two"),
        code("setup2", "from nimlib import exercise"),
        code("second", task("second")),
        text("recap2", "## Recap of two"),
    ]
}
IDS = {ONE: list(CELLS)[:11], TWO: list(CELLS)[11:]}


def lesson(cells):
    cells = [CELLS[cell] if isinstance(cell, str) else cell for cell in cells]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return Lesson(json.dumps(notebook).encode()).published()


def edition(without=(), reworded=(), into_two=()):
    """The next edition. Both titles change, and any cells `into_two` go before its recap."""
    cells = CELLS | {i: CELLS[i] | {"source": f"{source(CELLS[i])} "} for i in ("title", "title2")}
    cells |= {i: CELLS[i] | {"source": words} for i, words in dict(reworded).items()}
    one = [cells[i] for i in IDS[ONE] if i not in (*without, *into_two)]
    two = [cells[i] for i in [*IDS[TWO][:-1], *into_two, "recap2"] if i not in without]
    return {ONE: lesson(one), TWO: lesson(two)}


class Notebook:
    """A saved lesson, for a learner to change in a `with` block."""

    clock = count(10**9, 60)

    def __init__(self, path):
        self.path, self.saved = path, json.loads(path.read_bytes())
        self.cells = self.saved["cells"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.path.write_text(json.dumps(self.saved))
        os.utime(self.path, (now := next(self.clock), now))

    def __getitem__(self, cell_id):
        [cell] = (cell for cell in self.cells if cell["id"] == cell_id)
        return cell

    def add(self, cell, after):
        self.cells.insert(self.cells.index(self[after]) + 1, cell)

    def answer(self, name, answer, status="correct"):
        verdict = {"name": name, "status": status, "checksum": checksum(task(name, answer))}
        self[name]["source"] = task(name, answer)
        self[name]["metadata"]["nim-work"] = {"verdicts": [verdict]}

    @property
    def sources(self):
        return list(map(source, self.cells))

    def around(self, words):
        """The text of the cells above and below the one with these words."""
        index = self.sources.index(words)
        return self.sources[index - 1], [*self.sources, None][index + 1]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    for name, ids in IDS.items():
        (folder / name).write_bytes(lesson(ids).data)
        os.utime(folder / name, (1e8, 1e8))
    return folder


def everything(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def moved(folder, lessons):
    """Update the folder, check what must always hold, and give the first lesson."""
    move_work(folder, lessons)
    after = everything(folder)
    assert move_work(folder, lessons) == [] and everything(folder) == after
    for path in folder.glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        assert len({cell["id"] for cell in notebook["cells"]}) == len(notebook["cells"])
        nbformat.validate(notebook)
    return Notebook(folder / ONE)


def test_answers_choices_proofs_and_verdicts_are_in_place_in_the_new_text(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
        mine["proof"]["source"] = "By induction."
        mine["guess"]["metadata"]["nim-work"] = {"choices": ["Three"]}
    left = (folder / ONE).read_bytes()
    new = edition(reworded={"prose": "Better prose.", "first": task("first", "...  # here")})
    report = move_work(folder, new)
    assert "01-one" in report[0] and EARLIER in report[-1]

    now = moved(folder, new)
    expected = list(map(source, new[ONE].cells))
    expected[6], expected[8] = task("first", 7), "By induction."
    assert now.sources == expected
    assert now["guess"]["metadata"]["nim-work"] == {"choices": ["Three"]}
    assert list(statuses(read(folder / ONE))) == [("first", "correct")]
    assert everything(folder / EARLIER) == {(folder / ONE).relative_to(folder): left}


def test_an_answer_is_known_by_its_exercise_and_not_by_its_cell(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
        mine["proof"]["source"] = "By induction."
    new = lesson(CELLS[name] | {"id": f"new-{name}"} for name in IDS[ONE][1:])
    now = moved(folder, edition() | {ONE: new})
    assert source(now["new-first"]) == task("first", 7)
    assert source(now["new-proof"]) == "By induction."


@pytest.mark.parametrize("spoilt", [{"source": "answer = 7"}, {"cell_type": "raw"}])
def test_an_answer_with_no_check_left_is_still_the_answer(folder, spoilt):
    with Notebook(folder / ONE) as mine:
        mine.cells[6] = text("first", task("first", 7)) | spoilt
    moved(folder, edition(into_two=["first"]))
    assert "answer = 7" in source(Notebook(folder / TWO)["first"])


def test_an_answer_follows_its_exercise_with_its_working_and_what_it_needs(folder):
    with Notebook(folder / ONE) as mine:
        mine.add(code("far", "def half(n):\n    return n // 2"), after="title")
        mine.add(code("near", "# My working"), after="ask")
        mine.answer("first", "half(gcd(size, 8))")
    new = edition(into_two=["ask", "first"])
    assert "followed its exercise or its section to 02-two" in move_work(folder, new)[1]

    assert "half" in moved(folder, new).sources[1]
    two = Notebook(folder / TWO)
    assert two.around("# My working")[0] == "### Exercise 1.1"
    needed, _ = two.around(task("first", "half(gcd(size, 8))"))
    exec(needed, names := {})
    assert eval("half(gcd(size, 8))", names) == 2 and "lcm" not in names
    assert (folder / ONE).stat().st_mtime > (folder / TWO).stat().st_mtime


def test_an_answer_keeps_an_import_that_the_lesson_has_dropped(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", "gcd(size, 8)")
    now = moved(folder, edition(reworded={"setup": "from nimlib import exercise"}))
    assert now.around(task("first", "gcd(size, 8)"))[0] == f"{carried.NEEDED}\nfrom math import gcd"


@pytest.mark.parametrize("answer", ["%%time\ngcd(4, 8)", "%time answer = gcd(4, 8)", "x = gcd(4,"])
def test_so_does_one_with_a_magic_in_it_or_half_written(folder, answer):
    with Notebook(folder / ONE) as mine:
        mine["first"]["source"] = answer
    now = moved(folder, edition(reworded={"setup": "from nimlib import exercise"}))
    assert now.around(answer)[0] == f"{carried.NEEDED}\nfrom math import gcd"


def test_an_import_added_to_a_set_up_cell_outlasts_the_picture_above_it(folder):
    with Notebook(folder / ONE) as mine:
        mine["setup"]["source"] = setup = "from nimlib.pictures.gone import it\nimport math"
        mine.answer("first", "math.pi")
    now = moved(folder, edition(reworded={"setup": "from nimlib import exercise"}))
    assert now.sources[1:4] == ["from nimlib import exercise", carried.CHANGED, setup]
    assert now.around(task("first", "math.pi"))[0] == f"{carried.NEEDED}\nimport math"


def test_two_lessons_meanings_of_a_name_are_kept_apart(folder):
    with Notebook(folder / ONE) as one, Notebook(folder / TWO) as two:
        one.answer("first", "size")
        two.add(code("mine", "size = 'large'"), after="setup2")
        two.add(code("later", "seen.append(size)"), after="recap2")
    moved(folder, edition(into_two=["first"]))
    names = {"seen": []}
    for cell in Notebook(folder / TWO).sources:
        exec("\n".join(line for line in cell.splitlines() if "exercise" not in line), names)
    assert (names["answer"], names["seen"]) == (12, ["large"])


@pytest.mark.parametrize("value", ["+".join("1" * 400), "0x" + "f" * 5000], ids=["deep", "huge"])
def test_code_that_python_cannot_write_out_is_no_obstacle(folder, value):
    with Notebook(folder / ONE) as mine:
        mine.add(code("mine", f"total = {value}"), after="demo")
        mine.answer("first", "total")
    assert f"total = {value}" in moved(folder, edition(into_two=["first"])).sources


def test_another_try_in_another_lesson_stays_there(folder):
    with Notebook(folder / ONE) as one, Notebook(folder / TWO) as two:
        one.answer("first", 7, "wrong")
        two.add(code("again", task("first", 8)), after="second")
    assert source(moved(folder, edition())["first"]) == task("first", 7)
    assert task("first", 8) in Notebook(folder / TWO).sources


def test_a_notebook_that_has_lost_its_ids_gives_the_same_lesson(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
        mine["proof"]["source"], mine["demo"]["source"] = "By induction.", "size = 99"
    with Notebook(shutil.copytree(folder, folder.with_name("bare")) / ONE) as bare:
        for cell in bare.cells:
            del cell["id"]
    assert moved(bare.path.parent, edition()).cells == moved(folder, edition()).cells


def test_spaces_that_an_editor_adds_are_not_work(folder):
    with Notebook(folder / ONE) as mine:
        for cell in mine.cells:
            cell["source"] = source(cell).replace("\n", " \r\n") + "\n"
    new = edition(without=["first"], reworded={"setup": "import nimlib"})
    assert moved(folder, new).cells == new[ONE].cells


def test_another_tabs_copy_waits_until_its_lesson_has_a_new_edition(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
    with Notebook(shutil.copy(folder / ONE, folder / "01-one-other-tab.ipynb")) as other:
        other.add(text("note", "My note"), after="prose")
    assert move_work(folder, {ONE: lesson(IDS[ONE])}) == []
    assert "My note" in moved(folder, edition()).sources and not other.path.exists()


@pytest.mark.parametrize(
    ("without", "neighbours"),
    [
        ([], ("Some prose.", "size = 12")),
        (["demo"], ("Some prose.", "predict('guess')")),
        (["prose"], (source(CELLS["setup"]), "size = 12")),
        (["prose", "demo"], (carried.LAST_SECTION, None)),
    ],
)
def test_an_added_cell_stays_by_a_neighbour_or_goes_to_the_end(folder, without, neighbours):
    with Notebook(folder / ONE) as mine:
        mine.add(text("note", "My note"), after="prose")
    assert moved(folder, edition(without)).around("My note") == neighbours


def test_a_changed_cell_replaces_ours_unless_we_have_changed_it_too(folder):
    with Notebook(folder / ONE) as mine:
        mine["demo"]["source"], mine["prose"]["source"] = "size = 99", "My prose."
    same = shutil.copytree(folder, folder.with_name("same"))
    assert moved(same, edition()).sources[2:4] == ["My prose.", "size = 99"]

    now = moved(folder, edition(reworded={"demo": "size = 13", "prose": "Ours."}))
    both = ["Ours.", carried.CHANGED, "My prose.", carried.CHANGED, "size = 99", "size = 13"]
    assert now.sources[2:8] == both
    assert now.cells[4]["metadata"] == {}
    assert now.cells[6]["metadata"] == {"tags": ["raises-exception"]}


def test_a_lecturers_slide_settings_go_to_the_new_text(folder):
    with Notebook(folder / ONE) as mine:
        mine["prose"]["metadata"] = {"slideshow": {"slide_type": "skip"}, "tags": ["mine"]}
    now = moved(folder, edition(reworded={"prose": "Ours."}))
    assert now["prose"] == mine["prose"] | {"source": "Ours."} and len(now.cells) == 11


def test_the_answer_to_a_retired_exercise_becomes_the_learners_own_cell(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
    now = moved(folder, edition(reworded={"first": task("another")}))
    assert now.around(task("first", 7)) == (DROPPED, task("another"))


def test_labels_and_the_last_section_do_not_pile_up(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
    gone = ["ask", "first", "more"]
    for number in range(3):
        now = moved(folder, edition(gone, {"recap": f"Recap {number}"}))
        assert now.sources[8:] == [carried.LAST_SECTION, DROPPED, task("first", 7)]
    assert len(everything(folder / EARLIER)) == 3
    assert moved(folder, edition()).sources[6:] == [task("first", 7), *mine.sources[7:]]


def test_two_copies_of_a_lesson_become_one(folder):
    copy = shutil.copy(folder / ONE, folder / "01-one-new-edition.ipynb")
    shutil.copy(folder / TWO, folder / "02-two-new-edition-2.ipynb")
    for path, answer in (folder / ONE, (7, "correct")), (copy, (8, "wrong")):
        with Notebook(path) as mine:
            mine.answer("first", *answer)
            mine.add(text("note", "In both"), after="prose")
    now = moved(folder, edition())
    assert now.around(task("first", 8)) == (carried.ANOTHER, task("first", 7))
    assert now.sources.count("In both") == 1
    assert sorted(path.name for path in folder.glob("*.ipynb")) == [ONE, TWO]
    assert len(everything(folder / EARLIER)) == 2


def test_a_lesson_that_is_up_to_date_keeps_its_own_work_when_it_is_given_more(folder):
    new = edition(into_two=["first"])
    (folder / TWO).write_bytes(new[TWO].data)
    with Notebook(folder / ONE) as one, Notebook(folder / TWO) as two:
        one.answer("first", 7)
        two.answer("second", 8)
    moved(folder, new)
    assert dict(statuses(read(folder / TWO))) == {"first": "correct", "second": "correct"}


def test_nothing_is_moved_into_a_damaged_file(folder):
    with Notebook(folder / ONE) as mine:
        mine.answer("first", 7)
    (folder / TWO).write_text("{half a file")
    move_work(folder, edition(into_two=["first"]))
    assert task("first", 7) in Notebook(folder / ONE).sources
    assert (folder / TWO).read_text() == "{half a file"


@pytest.mark.parametrize("plan", ["[[", '[["../outside.ipynb", null, "{}", 0]]'])
def test_a_damaged_plan_is_named(folder, plan):
    (folder / EARLIER).mkdir()
    (folder / UNFINISHED).write_text(plan)
    with pytest.raises(ValueError, match="unfinished-update.json is damaged"):
        move_work(folder, edition())


class Failing(Disk):
    def __init__(self, steps):
        self.steps = steps

    def step(self):
        self.steps -= 1
        if self.steps < 0:
            raise KeyboardInterrupt

    def write(self, *arguments):
        self.step()
        super().write(*arguments)

    def remove(self, path):
        self.step()
        super().remove(path)


def test_an_update_that_is_interrupted_at_any_step_is_finished_next_time(folder):
    with Notebook(folder / ONE) as one, Notebook(folder / TWO) as two:
        one.answer("first", 7)
        two.answer("second", 8)
    shutil.copy2(folder / ONE, folder / "01-one-new-edition.ipynb")
    swapped = {
        ONE: lesson(["title", "setup", "second"]),
        TWO: lesson(["title2", "setup2", "first"]),
    }
    report = move_work(whole := shutil.copytree(folder, folder.with_name("whole")), swapped)
    for steps in count():
        trial = shutil.copytree(folder, folder.with_name(f"trial-{steps}"))
        try:
            move_work(trial, swapped, Failing(steps))
            break
        except KeyboardInterrupt:
            assert move_work(trial, swapped) == report
            assert everything(trial) == everything(whole)
    assert steps == 8


def type_at_random(path, random, words):
    """Do what a learner might. Every cell that they write gets a word of its own from `words`."""
    with Notebook(path) as mine:
        for _ in range(random.randrange(7)):
            index, word = random.randrange(len(mine.cells)), next(words)
            cell = mine.cells[index]
            match random.choice(
                ["add", "add", "append", "append", "answer", "move", "retype", "id"]
            ):
                case "add":
                    new = random.choice([text, code])(word, random.choice([word, f"x = {word} ("]))
                    mine.cells.insert(index + random.randrange(2), new)
                case "append":
                    cell["source"] = f"{source(cell)}\n# {word}"
                case "answer":
                    mine.cells.insert(index, code(word, task(random.choice(["first", "x"]), word)))
                case "move":
                    mine.cells.insert(random.randrange(len(mine.cells)), mine.cells.pop(index))
                case "retype":
                    mine.cells[index] = text(cell["id"], f"{source(cell)} {word}")
                case "id":
                    cell["id"] = word
        untouched = [cell for cell in mine.cells if "word" not in source(cell)]
        if len(untouched) > 1 and random.random() < 0.3:
            mine.cells.remove(random.choice(untouched))


def typed_in(folder):
    cells = (cell for path in folder.glob("*.ipynb") for cell in Notebook(path).cells)
    return {source(cell) for cell in cells if "word" in source(cell)}


@pytest.mark.parametrize("seed", range(150))
def test_nothing_that_a_learner_typed_is_ever_missing(folder, seed):
    random, words = Random(seed), (f"word{number}" for number in count())
    for number in range(3):
        if random.random() < 0.3:
            shutil.copy(folder / ONE, folder / "01-one-new-edition.ipynb")
        ids = [i for i in CELLS if "title" not in i]
        new = edition(
            without=random.sample(ids, random.randrange(6)),
            reworded={
                i: f"{source(CELLS[i])}  # {number}" for i in ["title", *random.sample(ids, 3)]
            },
            into_two=random.sample(IDS[ONE][1:], random.randrange(4)),
        )
        typed = set()
        # An update is cut short, and they carry on working before the next one.
        for disk in Failing(random.randrange(7)), Disk():
            for path in sorted(folder.glob("*.ipynb")):
                type_at_random(path, random, words)
            typed |= typed_in(folder)
            with suppress(KeyboardInterrupt):
                move_work(folder, new, disk)
        moved(folder, new)
        now = typed_in(folder)  # they may have added to a cell since
        assert [cell for cell in typed if not any(other.startswith(cell) for other in now)] == []
        for name in new:
            saved = read(folder / name)
            assert saved.edition == new[name].edition or not saved.edited

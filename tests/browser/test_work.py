"""A learner's work is safe from the lesson's own instructions, from Run All and from a restart."""

import json
import re

import pytest
from learner import ROOT, SECOND_RELEASE, git
from playwright.sync_api import expect

from nimlib import progress
from nimlib.study.cells import source
from nimlib.study.lesson import read

LESSON, PRIMER = "02-the-nim-sum.ipynb", "a4-induction.ipynb"
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
BY_HAND = 'exercise("xor-by-hand").check(22)'


def published(name):
    return json.loads((ROOT / "notebooks" / name).read_bytes())


def released(name):
    return json.loads(git(ROOT, "show", f"{SECOND_RELEASE}:notebooks/{name}").stdout)


def open_part(lab, notebook, words, before=1, after=1):
    """Open a lesson that has only the cell with these words, and its neighbours."""
    index = [words in source(cell) for cell in notebook["cells"]].index(True)
    notebook["cells"] = notebook["cells"][index - before : index + after + 1]
    (lab.folder / LESSON).write_text(json.dumps(notebook), encoding="utf-8")
    lab.open(LESSON)


def open_cells(lab, *sources):
    lab.open(lab.write(LESSON, *sources).name)


def cell(lab, index):
    return lab.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")


def cells(lab):
    shown = lab.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    return [(cell["cell_type"], cell["source"]) for cell in shown]


def solved(lab):
    lab.command("docmanager:save")
    return re.findall(r"✓ (\d+\.\d)", progress(lab.folder).text)


@pytest.mark.parametrize("edition", [published, released])
def test_a_proof_is_typed_just_as_its_cell_says(lab, edition):
    open_part(lab, edition(LESSON), "Double-click here")
    statement, _, check = cells(lab)
    cell(lab, 1).get_by_role("emphasis").dblclick()
    lab.page.keyboard.type("odd plus odd is even")
    lab.page.keyboard.press("Shift+Enter")
    cell(lab, 1).locator("p", has_text="odd plus odd").dblclick()
    lab.page.keyboard.type(", and x xor x is 0")
    assert cells(lab) == [statement, ("markdown", "odd plus odd is even, and x xor x is 0"), check]


@pytest.mark.parametrize("spot", [{"x": 300, "y": 2}, {"x": 8, "y": 15}], ids=["top", "bar"])
def test_a_double_click_on_the_edge_of_a_proofs_cell_does_the_same(lab, spot):
    open_part(lab, published(LESSON), "Double-click here")
    statement, _, check = cells(lab)
    cell(lab, 1).dblclick(position=spot)
    lab.page.keyboard.type("odd plus odd is even")
    assert cells(lab) == [statement, ("markdown", "odd plus odd is even"), check]


def test_a_cell_that_was_added_with_the_plus_button_takes_the_typing(lab):
    open_part(lab, published(LESSON), "Double-click here")
    before = cells(lab)
    lab.page.locator(".jp-NotebookPanel-toolbar [data-command$='insert-cell-below']").click()
    expect(cell(lab, 1).locator(".cm-focused")).to_be_visible()
    lab.page.keyboard.type("!nim-course restore 03")
    assert cells(lab) == [before[0], ("code", "!nim-course restore 03"), *before[1:]]


def test_a_key_on_a_control_belongs_to_that_control(lab):
    open_cells(lab, "import nimlib; nimlib.Drill('nim-sum')", "nimlib.play(nimlib.Nim(), (2, 3))")
    lab.run_all()
    before = cells(lab)
    for index, key in enumerate(["Enter", "Space"]):
        settings = lab.widget(index).get_by_role("button", name="Settings")
        settings.press(key)
        expect(settings).to_have_attribute("aria-expanded", "true")
    topic = lab.widget(0).get_by_label("Topic")
    topic.focus()
    lab.page.keyboard.press("m")
    expect(topic).to_have_value("mex")
    lab.page.keyboard.press("ArrowDown")
    expect(topic).to_have_value("grundy")
    board = lab.widget(1)
    for control in board.get_by_role("button", name="Undo"), board.get_by_label("analysis"):
        control.click()
        lab.page.keyboard.type("x1mdd")
    assert cells(lab) == before


def test_only_enter_hands_in_a_drills_answer(lab):
    open_cells(lab, "import nimlib; nimlib.Drill('nim-sum', seed=2)", "2")
    lab.run(0)
    box = (drill := lab.widget(0)).get_by_label("Answer")
    box.press_sequentially("9")
    cell(lab, 1).locator(".cm-content").click()
    lab.wait_until_idle()
    box.press_sequentially("9")
    box.press("Enter")
    expect(drill).to_contain_text("You said: 99.")
    box.press_sequentially("1")
    drill.get_by_role("button", name="Settings").click()
    drill.get_by_role("button", name="New deal").click()
    expect(box).to_have_value("")


def test_an_exercise_stays_solved_while_its_answer_is_unchanged(lab):
    by_name = "task = exercise('nim-sum')\ntask.check(nim_sum)"
    open_cells(lab, "from nimlib import exercise, nim_sum", BY_HAND, by_name)
    lab.run_all()
    both = solved(lab)
    assert len(both) == 2

    lab.select(0, "while True: pass")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(lab.output(2)).to_be_empty()
    lab.page.evaluate(f"{SESSION}.restartKernel()")
    assert solved(lab) == both
    lab.open(LESSON)
    lab.command("notebook:clear-all-cell-outputs")
    expect(lab.run(2)).to_contain_text("NameError")
    lab.select(1, f"# 6, 11, 14 and 21\n{BY_HAND}")
    assert solved(lab) == both

    lab.select(1, BY_HAND.replace("22", "23"))
    assert "2.2" not in solved(lab)
    assert b"check(22)" not in (lab.folder / LESSON).read_bytes(), "a deleted answer is gone"
    lab.run(0, "from nimlib import exercise\nnim_sum = sum")
    expect(lab.run(1)).to_contain_text("Not yet")
    expect(lab.run(2)).to_contain_text("Not yet")
    assert solved(lab) == []
    lab.select(1, BY_HAND)
    assert solved(lab) == ["2.2"]


def test_a_check_counts_though_its_result_is_not_displayed(lab):
    quiet = f"from nimlib import exercise, nim_sum\nassert {BY_HAND}"
    open_cells(lab, quiet, "print(exercise('nim-sum').check(nim_sum))")
    lab.run_all()
    expect(lab.output(0)).to_have_text("")
    lab.command("notebook:clear-all-cell-outputs")
    assert len(solved(lab)) == 2


def test_a_verdict_that_the_second_release_saved_outlasts_its_output(lab):
    notebook = released(LESSON)
    [answer] = (cell for cell in notebook["cells"] if "xor-by-hand" in source(cell))
    answer["source"] = source(answer).replace("...", "22  # misère 山 🙂 \n\n  # Yes")
    answer["outputs"][0]["data"] = {"text/plain": ["✓ Correct. The columns\n", "hold."]}
    open_part(lab, notebook, "xor-by-hand")
    assert not lab.page.evaluate(f"{NOTEBOOK}.model.cells.get(1).getMetadata('nim-work')")
    assert solved(lab) == ["2.2"]
    lab.command("notebook:clear-all-cell-outputs")
    assert solved(lab) == ["2.2"]


@pytest.mark.parametrize("edition", [published, released])
def test_an_answer_is_covered_until_a_choice_is_made_which_is_then_kept(lab, edition):
    def expect_covered(answer):
        for index in answer:
            expect(cell(lab, index).locator(".jp-Cell-inputWrapper")).to_be_hidden()
        assert 20 < sum(cell(lab, index).bounding_box()["height"] for index in answer) < 100

    def expect_answered():
        expect(lab.output(1).locator(".nim-panel:visible")).to_contain_text("The bar has 5 lines")
        for index in 3, 4, 5:
            expect(cell(lab, index).locator(".jp-Cell-inputWrapper")).to_be_visible()

    open_part(lab, edition(PRIMER), "chocolate-breaks", after=4)
    expect_covered([2, 3, 4])
    lab.select(1)
    lab.command("notebook:clear-cell-output")
    expect_covered([2, 3, 4])
    lab.command("notebook:insert-cell-below")
    lab.run(2, "from nimlib import predict")
    expect(cell(lab, 2).locator(".cm-content")).to_be_visible()
    expect_covered([3, 4, 5])

    lab.select(2, "import time; time.sleep(600)")
    for index in 2, 1:
        lab.select(index)
        lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(cell(lab, 1).locator(".jp-InputPrompt")).to_have_text("[*]:")
    expect_covered([3, 4, 5])
    lab.page.evaluate(f"{SESSION}.restartKernel()")
    lab.run(2, "from nimlib import predict")

    lab.run(1).locator("summary").first.dblclick()
    expect_answered()
    lab.page.keyboard.press("Shift+Enter")
    lab.wait_until_idle()
    expect_answered()
    lab.command("docmanager:save")
    lab.open(LESSON)
    expect_answered()
    assert read(lab.folder / LESSON).cells[1]["metadata"]["nim-work"] == {"choices": ["5"]}


def test_no_stray_key_changes_or_uncovers_an_answer(lab):
    open_part(lab, published(PRIMER), "chocolate-breaks", after=4)
    before = cells(lab)
    cell(lab, 1).locator(".jp-InputPrompt").click()
    lab.page.keyboard.press("ArrowDown")
    expect(cell(lab, 2)).to_be_focused()
    lab.page.keyboard.type("\nodd x")
    assert cells(lab) == before
    cell(lab, 1).locator(".jp-InputPrompt").click()
    lab.page.keyboard.press("m")
    assert cells(lab)[1][0] == "markdown"
    expect(cell(lab, 2).locator(".jp-Cell-inputWrapper")).to_be_hidden()


def test_a_choice_shows_in_both_views_of_a_lesson(lab):
    open_part(lab, published(PRIMER), "chocolate-breaks", after=4)
    lab.command("docmanager:clone", path=LESSON)
    expect(predictions := lab.page.locator(".nim-predict:visible")).to_have_count(2)
    predictions.first.locator("summary").first.click()
    expect(predictions.locator("details[open] > summary")).to_have_text(["5", "5"])


def test_slides_neither_show_nor_keep_a_choice(lab):
    open_part(lab, published(PRIMER), "chocolate-breaks", after=4)
    lab.output(1).locator("summary").first.click()
    opened = lab.output(1).locator("details[open] > summary")
    lab.command("deck:start")
    expect(opened).to_have_count(0)
    cell(lab, 1).locator("summary").last.click()
    expect(opened).to_have_text(["11"])
    lab.command("deck:stop")
    expect(opened).to_have_text(["5"])

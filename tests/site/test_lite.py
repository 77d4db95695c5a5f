"""The lessons in JupyterLite, on a phone. Python is slow to start, so the tests share one page."""

import json
import re
from urllib.parse import urlsplit

import pytest
from course_files import NOTEBOOKS
from learner import ROOT
from playwright.sync_api import expect

from nimlib import progress
from nimlib.course.exercises import listed
from nimlib.study.cells import source
from nimlib.study.lesson import read
from nimlib.views.still import WIDGET_VIEW
from tools.lite.driver import Lite
from tools.visitor import DESKTOP, PHONE, newcomer

LESSONS = [path.name for path in NOTEBOOKS]
LESSON = "02-the-nim-sum.ipynb"
NOTICE = re.compile(r"This cell needs .*(could not be fetched|could not make without)")
NOTEBOOK = "jupyterapp.shell.currentWidget.content"


def cells_of(site, name):
    return read(site.folder / "lite" / "files" / name).cells


def words(outputs):
    said = (
        output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs
    )
    return "".join(map("".join, said))


def solved_on(the_map):
    return re.findall(r"✓ (\d+\.\d+)", the_map)


def tap_in_toolbar(lite, name):
    lite.page.locator(f".jp-NotebookPanel-toolbar [data-jp-item-name='{name}']").tap()


def tap_in_menu(lite, menu, item):
    lite.page.get_by_role("menuitem", name=menu, exact=True).tap()
    lite.page.locator(".lm-Menu").get_by_text(item, exact=True).tap()


@pytest.fixture(scope="module")
def arrived(site, chromium):
    """From the link to an exercise. Also gives the addresses asked for until Python was ready."""
    [cell] = (cell for cell in cells_of(site, LESSON) if "### Exercise 2.2" in source(cell))
    with newcomer(chromium, phone=True, saves_data=True) as context:
        asked = []
        context.on("request", note := lambda request: asked.append(request.url))
        lite = Lite(context.new_page(), site.url)
        lite.visit(LESSON, cell=cell["id"])
        lite.wait_for(LESSON)
        context.remove_listener("request", note)
        heading = lite.page.get_by_role("heading", name="Exercise 2.2")
        yield lite, asked, heading.bounding_box()


@pytest.fixture
def lite(arrived):
    arrived[0].wait_for(LESSON)
    return arrived[0]


def test_a_link_leads_to_its_cell_once_and_needs_only_the_site(site, arrived):
    lite, asked, heading = arrived
    assert 0 < heading["y"] < 400 and heading["width"] > 340
    assert lite.page.url.endswith(f"?path={LESSON}")
    assert any("nim_course" in address for address in asked)
    assert {urlsplit(address).hostname for address in asked} - {None} == {"127.0.0.1"}
    expect(lite.bar.get_by_role("link", name="Book")).to_have_attribute(
        "href", f"{site.url}02-the-nim-sum.html"
    )


# Each run resets the kernel, so the lesson that the later tests carry on in comes last.
@pytest.mark.parametrize("name", sorted(LESSONS, key=lambda name: name == LESSON))
def test_every_lesson_runs_and_says_what_is_stored(site, lite, name):
    cells = [cell for cell in cells_of(site, name) if cell["cell_type"] == "code"]
    _, *results = lite.execute([{"source": "%reset -f"}, *cells])
    needs_library = any(re.search(r"pandas|matplotlib|plot_", source(cell)) for cell in cells)
    for cell, outputs in zip(cells, results, strict=True):
        assert [output for output in outputs if output["output_type"] == "error"] == []
        if not (needs_library and NOTICE.search(words(outputs))) and "progress()" not in source(
            cell
        ):
            assert words(outputs) == words(cell["outputs"]), source(cell)
    shown = [output.get("data", {}) for outputs in results for output in outputs]
    live = [data[WIDGET_VIEW]["live"] for data in shown if WIDGET_VIEW in data]
    assert all(live) and (live or name.startswith("a"))


def test_run_all_keeps_the_readers_place(lite):
    lite.select(0)
    heading = lite.page.get_by_role("heading", name="Exercise 2.2")
    heading.evaluate("heading => heading.scrollIntoView({block: 'center'})")
    lite.run_all()
    assert lite.page.evaluate(f"{NOTEBOOK}.activeCellIndex") == 0
    expect(heading).to_be_in_viewport()


def test_a_board_answers_a_tap(lite):
    lite.run(index := lite.find("play("))
    board = lite.widget(index)
    board.locator("[data-key^='cut:']").first.tap()
    expect(board.locator(".nim-panel")).to_contain_text("The computer")


def test_a_predictions_answer_is_veiled_until_a_tap(lite):
    choices = lite.output(index := lite.find("predict("))
    answer = lite.page.locator(".jp-Cell").nth(index + 1).locator(".jp-Cell-inputWrapper")
    expect(answer).to_be_hidden()
    choices.locator("summary").first.tap()
    expect(answer).to_be_visible()


def test_slides_present_and_the_keys_step(lite):
    lite.page.set_viewport_size(DESKTOP["viewport"])
    lite.select(0)
    lite.press("Slides")
    slide = lite.page.locator(".jp-deck-mod-onscreen")
    expect(slide.first).to_contain_text("The nim-sum")
    expect(lite.bar).to_be_hidden()
    expect(book := lite.bar.get_by_text("Book", exact=True)).to_be_hidden()
    slide.first.get_by_role("heading").click(force=True)  # a slide takes no clicks itself
    lite.page.keyboard.press("ArrowRight")
    expect(lite.page.get_by_role("heading", name="02 · The nim-sum")).not_to_be_in_viewport()
    lite.page.keyboard.press("ArrowLeft")
    expect(lite.page.get_by_role("heading", name="02 · The nim-sum")).to_be_in_viewport()
    lite.press("Leave slides")
    expect(lite.bar).to_be_visible()
    expect(book).to_be_visible()
    lite.page.set_viewport_size(PHONE["viewport"])


def test_the_run_button_leaves_the_verdict_in_sight(lite):
    check = 'exercise("nim-sum").check(my_nim_sum)'
    lite.select(index := lite.find(check), f"my_nim_sum = sum\n{check}")
    lite.page.locator(".jp-Cell").nth(index).evaluate("cell => cell.scrollIntoView()")
    tap_in_toolbar(lite, "run")
    expect(verdict := lite.output(index).get_by_text("Not yet")).to_be_attached()
    lite.page.wait_for_timeout(1000)  # for the scrolling to end
    expect(verdict).to_be_in_viewport()


def test_an_endless_answer_is_stopped(lite):
    answer = "def my_nim_sum(heaps):\n    while True:\n        pass\n"
    check = 'exercise("nim-sum").check(my_nim_sum)'
    expect(lite.run(lite.find(check), answer + check)).to_contain_text("was stopped")


def test_a_table_stays_when_its_library_cannot_be_fetched(site, chromium):
    with newcomer(chromium, phone=True) as context:
        lite = Lite(context.new_page(), site.url)
        lite.visit(name := "a1-python.ipynb")
        lite.wait_for(name)
        index = lite.find("import pandas")
        rows = lite.output(index).locator("table").inner_text()
        for _ in range(2):
            output = lite.run(index)
            expect(output.get_by_text("when it last worked")).to_have_count(1)
            expect(output).to_contain_text("could not be fetched")
            expect(output.locator("table")).to_have_text(rows, use_inner_text=True)
        changed = lite.run(index, source(lite.shown()["cells"][index]) + ".head(1)")
        expect(changed).to_contain_text("could not be fetched")
        expect(changed.locator("table")).to_have_count(0)


@pytest.mark.parametrize("shows", ["print(n)", "print('ab' * 900)", "display(n)"])
def test_a_flood_of_output_leaves_the_next_cell_within_reach(lite, shows):
    index = lite.find("Drill(")
    output = lite.run(index, f"for n in range(2100):  # Drill(\n    {shows}")
    assert words(lite.shown()["cells"][index]["outputs"]).endswith("is not shown.]\n")
    assert 500 < output.bounding_box()["height"] < 3000


def test_running_on_goes_past_a_half_written_answer(lite):
    lite.select(last := lite.find("one-to-n"), 'print("reached")  # one-to-n')
    lite.select(first := lite.find("even-total"), "answer = 1 2  # even-total")
    lite.page.evaluate(f"last => {NOTEBOOK}.extendContiguousSelectionTo(last)", last)
    tap_in_menu(lite, "Run", "Run Selected Cells and Do not Advance")
    expect(lite.output(last)).to_contain_text("reached")
    expect(lite.output(first)).to_contain_text("SyntaxError")
    lite.page.evaluate(f"{NOTEBOOK}.deselectAll()")


def test_the_stop_button_offers_the_way_out_of_an_endless_cell(lite):
    endless = 'while True:  # Drill(\n    print("and again " * 10)'
    lite.select(index := lite.find("Drill("), endless)
    tap_in_toolbar(lite, "run")
    expect(lite.output(index)).to_contain_text("goes on to print is not shown")
    lite.page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView()")
    lite.press("Show the cell")
    expect(lite.page.locator(".jp-Cell").nth(index)).to_be_in_viewport()
    tap_in_toolbar(lite, "interrupt")
    lite.press("Restart Python")
    expect(lite.bar).to_contain_text("Starting Python")
    expect(lite.bar).to_contain_text("The cell was stopped")
    lite.wait_for(LESSON)
    expect(lite.bar).to_contain_text("Saved in this browser")
    assert source(lite.shown()["cells"][index]) == endless


def test_work_is_there_after_a_reload_and_counts_here_and_on_a_computer(lite, tmp_path):
    lite.run(gaps := lite.find("one-completion"))
    for label in ("1: 0", "2: s", "3: x", "4: exactly one"):
        choice = lite.widget(gaps).get_by_role("button", name=f"box {label}", exact=True)
        choice.tap()
        expect(choice).to_have_attribute("aria-pressed", "true")
    output = lite.output(index := lite.find("xor-by-hand"))
    lite.page.locator(".jp-Cell").nth(index).locator(".cm-line").first.tap()
    for key in ["End", *["Backspace"] * 3, *str(6 ^ 11 ^ 14 ^ 21)]:
        lite.page.keyboard.press(key)
    tap_in_toolbar(lite, "run")
    expect(output).to_contain_text("Correct.")
    lite.wait_until_saved()
    [the_map] = lite.execute([{"source": "import nimlib; nimlib.progress()"}])
    assert solved_on(words(the_map)) == ["2.2", "2.4"]

    lite.page.reload()
    lite.wait_until_shown(LESSON)
    expect(lite.output(index)).to_contain_text("Correct.")
    assert 'chosen=["0", "s", "x", "exactly one"]' in source(lite.shown()["cells"][gaps])
    with lite.page.expect_download() as download:
        lite.press("Download")
    download.value.save_as(copy := tmp_path / download.value.suggested_filename)
    assert copy.name == LESSON and solved_on(progress(tmp_path).text) == ["2.2", "2.4"]
    ours, local = (json.loads(path.read_bytes()) for path in (copy, ROOT / "notebooks" / LESSON))
    assert ours["metadata"]["kernelspec"] == local["metadata"]["kernelspec"]


@pytest.mark.parametrize("workers", ["absent", "blocked"])
def test_the_map_needs_no_service_worker(site, chromium, workers):
    with newcomer(chromium, service_workers="block") as context:
        if workers == "absent":
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        lite = Lite(context.new_page(), site.url)
        lite.visit(name := "00-start-here.ipynb")
        lite.wait_for(name)
        answer = "from nimlib import exercise\ntask = exercise('a-first-move')\n"
        lite.run(lite.find("a-first-move"), answer + "assert task.check((1, 3, 1, 7))")
        shown = lite.run(lite.find("progress()"))
        expect(shown).to_contain_text("Solved: 1 of")
        totals = re.search(r"of (\d+) on the main path, and 0 of (\d+) extras", shown.inner_text())
        assert int(totals[1]) + int(totals[2]) == len(listed("EXERCISES"))
        expect(shown.get_by_role("link", name="02 · The nim-sum")).to_be_visible()
        [cwd] = lite.execute([{"source": "import os; os.getcwd()"}])
        assert "drive" not in words(cwd)

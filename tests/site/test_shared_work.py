"""A lesson's page and JupyterLite hold the same work, and neither loses the other's."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from reader import NIM_SUM, TWO, Reader

from nimlib.study.cells import checks, source
from nimlib.study.lesson import Lesson
from nimlib.study.work import statuses
from tools.lite.driver import Lite
from tools.places import for_place
from tools.visitor import newcomer, serve

FILE = f"{TWO}.ipynb"
COPY = f"{TWO}-new-edition.ipynb"


@pytest.fixture
def context(chromium):
    with newcomer(chromium, saves_data=True) as context:
        yield context


def cell_of(notebook, name):
    [cell] = (cell for cell in notebook["cells"] if name in checks(cell))
    return cell


def answer(value, name="xor-by-hand"):
    return f'answer = {value}\nexercise("{name}").check(answer)'


def published(site):
    return json.loads((site.folder / "lite" / "files" / FILE).read_bytes())


def test_work_goes_from_the_page_to_the_notebook_and_back(site, context):
    reader = Reader(context, site)
    reader.page.locator(".nim-predict summary").first.click()
    reader.check("xor-by-hand", "22", "Correct")
    reader.wait_until_stored("correct")
    reader.page.wait_for_function("navigator.serviceWorker.controller")

    lite = Lite(context.new_page(), site.url)
    lite.visit(FILE)
    expect(lite.output(lite.find("predict(")).locator("details[open]")).to_have_count(1)
    expect(lite.output(lite.find("answer = 22"))).to_contain_text("Correct")
    lite.wait_for(FILE)
    expect(lite.run(lite.find('"nim-sum"'), NIM_SUM)).to_contain_text("Correct")
    expect(reader.field("nim-sum")).to_contain_text("total ^= heap")
    expect(reader.page.locator(".nim-count")).to_have_text("You've solved 2 of the 7 exercises")
    lite.wait_until_saved()

    reader.check("even-total", "2 2 2", "Correct")
    expect(reader.page.locator(".nim-count")).to_contain_text("3 of the 7")
    lite.page.evaluate("dispatchEvent(new Event('focus'))")  # which a headless tab never gets
    lite.page.wait_for_function(
        "jupyterapp.shell.currentWidget.model.toString().includes('answer = (2, 2, 2)')"
    )
    solved = dict(statuses(Lesson(json.dumps(lite.shown()).encode())))
    assert solved == dict.fromkeys(["xor-by-hand", "nim-sum", "even-total"], "correct")
    assert not [name for name in lite.files() if "other-tab" in name]

    # The notebook changes in one cell, unaware that the page has changed another.
    reader.page.locator(".nim-predict").last.locator("summary").first.click()
    reader.field("one-to-n").fill("# from the page")
    reader.wait_until_stored("# from the page")
    lite.run(lite.find('"nim-sum"'), f"{NIM_SUM}  # from the notebook")
    expect(reader.field("nim-sum")).to_contain_text("# from the notebook")
    expect(reader.field("one-to-n")).to_have_text("# from the page")
    for notebook in lite.shown(), reader.stored():
        assert "# from the page" in map(source, notebook["cells"])
        assert json.dumps(notebook).count('"choices"') == 2
    assert reader.files() == {FILE}
    lite.wait_until_saved()

    # Each has its own service worker. JupyterLite's Python sees the files through its one.
    lite.visit(FILE)
    lite.wait_for(FILE)
    expect(lite.run(1, "import os; os.listdir('/drive')")).to_contain_text(FILE)
    scopes = "navigator.serviceWorker.getRegistrations().then(all => all.map(one => one.scope))"
    assert sorted(reader.page.evaluate(scopes)) == [site.url, f"{site.url}lite/"]


def test_another_tabs_work_is_never_overwritten(site, context):
    reader = Reader(context, site)
    theirs = published(site)
    cell_of(theirs, "even-total")["source"] = answer("(1, 1)", "even-total")
    theirs["cells"].remove(cell_of(theirs, "xor-by-hand"))
    reader.store(FILE, theirs)
    reader.field("xor-by-hand").fill("1")
    expect(reader.field("even-total")).to_have_value("(1, 1)")
    ids = [cell["id"] for cell in reader.stored()["cells"]]
    assert ids == [cell["id"] for cell in published(site)["cells"]]
    assert reader.files() == {FILE}

    theirs = reader.stored()
    cell_of(theirs, "xor-by-hand")["source"] = answer(2)
    reader.store(FILE, theirs)
    reader.field("xor-by-hand").fill("3")
    other = f"{TWO}-other-tab.ipynb"
    expect(reader.notice).to_contain_text(f"That version is kept as {other}")
    assert source(cell_of(reader.stored(), "xor-by-hand")) == answer(3)
    reader.notice.get_by_role("link", name="Open it").click()
    lite = Lite(reader.page, site.url)
    lite.wait_until_shown(other)
    assert source(cell_of(lite.shown(), "xor-by-hand")) == answer(2)


@pytest.fixture
def old(second_release):
    """Version 0.2's lesson, with an answer in it."""
    notebook = for_place(json.loads((second_release / "notebooks" / FILE).read_bytes()), "browser")
    cell_of(notebook, "xor-by-hand")["source"] = answer(22)
    return notebook


def test_work_from_an_earlier_edition_appears_even_after_a_visit_without_python(
    site, context, old, monkeypatch
):
    monkeypatch.setattr(site, "withheld", {"live/wasm-"})
    reader = Reader(context, site)
    reader.store(FILE, old)
    reader.open(TWO)
    expect(reader.notice).to_contain_text("can't be shown here just now")
    reader.field("even-total").fill("2, 2, 2")
    reader.wait_until_stored("answer = 2, 2, 2", COPY)
    assert reader.stored() == old

    site.withheld.clear()
    reader.notice.get_by_role("button", name="Reload").click()
    expect(reader.notice).to_contain_text("has moved into the new edition", timeout=90_000)
    expect(reader.field("xor-by-hand")).to_have_value("22")
    expect(reader.field("even-total")).to_have_value("2, 2, 2")
    assert reader.stored(f"earlier-editions/{FILE}") == old and COPY not in reader.files()

    lite = Lite(reader.page, site.url)
    lite.visit(f"earlier-editions/{FILE}")
    assert "earlier-editions" in lite.files()
    expect(lite.bar).not_to_contain_text("edition")


def test_a_page_left_open_does_not_move_newer_work_backwards(built_site, context, tmp_path):
    shutil.copytree(
        built_site, tmp_path / "site", ignore=shutil.ignore_patterns("pyodide", "build")
    )
    with serve(tmp_path / "site") as site:
        reader = Reader(context, site)
        reader.field("xor-by-hand").fill("1")
        reader.wait_until_stored("answer = 1")
        newer = reader.stored()
        newer["metadata"]["nim-course"]["edition"] = "newer"
        reader.store(FILE, newer)
        settings = site.folder / "lite" / "jupyter-lite.json"
        edition = published(site)["metadata"]["nim-course"]["edition"]
        settings.write_text(settings.read_text().replace(edition, "newer"))

        reader.field("xor-by-hand").fill("2")
        reader.wait_until_stored("answer = 2", COPY)
        expect(reader.notice).to_contain_text("The course has a new edition, and your work is safe")
        reader.open(TWO)  # as if from a cache
        expect(reader.notice).to_contain_text("The course has a new edition, and your work is safe")
        expect(reader.field("xor-by-hand")).to_have_value("2")
        assert reader.stored() == newer


def test_with_no_storage_the_reader_is_told_and_can_download(site, context):
    context.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    reader = Reader(context, site)
    reader.check("xor-by-hand", "22", "Correct")
    expect(reader.notice).to_contain_text("couldn't be saved")
    with reader.page.expect_download() as download:
        reader.notice.get_by_role("button", name="Download my work").click()
    assert dict(statuses(Lesson(download.value.path().read_bytes()))) == {"xor-by-hand": "correct"}

"""The work that version 0.2 left in a browser's storage moves into the site's edition."""

import json
import re

import pytest
from playwright.sync_api import expect

from nimlib.study.cells import source
from nimlib.study.lesson import Lesson
from tools.lite.driver import Lite
from tools.places import for_place
from tools.visitor import newcomer

SIX, COPY = "06-sprague-grundy.ipynb", "06-sprague-grundy-new-edition.ipynb"
ANSWER = 'answer = [0, 0, 1]  # 山\nexercise("values-by-hand").check(answer)'
MOVED = "Your work has moved into the new edition of 06-sprague-grundy."


@pytest.fixture
def old(second_release):
    """`old(note)` is version 0.2's lesson 06, with an answer and this note of the learner's."""

    def make(note):
        published = json.loads((second_release / "notebooks" / SIX).read_bytes())
        notebook = for_place(published, "browser")
        [cell] = (cell for cell in notebook["cells"] if "values-by-hand" in source(cell))
        cell["source"] = ANSWER
        mine = {"cell_type": "markdown", "id": "mine", "metadata": {}, "source": note}
        notebook["cells"].insert(1, mine)
        return {"type": "notebook", "format": "json", "content": notebook}

    return make


@pytest.fixture
def lite(site, chromium):
    with newcomer(chromium) as context:
        lite = Lite(context.new_page(), site.url)
        lite.visit("a6-sources.ipynb")
        yield lite


def put(lite, path, file):
    save = "([path, file]) => jupyterapp.serviceManager.contents.save(path, file)"
    lite.page.evaluate(save, [path, file])


def sources(notebook):
    return list(map(source, notebook["cells"]))


def expect_moved(lite, site, *notes):
    expect(lite.bar).to_contain_text(MOVED, timeout=40_000)
    now, new = lite.stored(SIX), Lesson((site.folder / "lite/files" / SIX).read_bytes())
    assert now["metadata"]["nim-course"]["edition"] == new.edition
    assert {ANSWER, *notes} <= set(sources(now))
    assert len(now["cells"]) == len(new.cells) + len(notes)
    assert COPY not in lite.files()


def test_both_copies_of_a_lesson_open_as_one_and_the_learner_is_told_once(site, lite, old):
    put(lite, SIX, old("First note"))
    put(lite, COPY, old("Second note"))
    lite.page.goto(f"{site.url}lite/lab/index.html?path={COPY}")
    expect_moved(lite, site, "First note", "Second note")
    lite.wait_until_shown(SIX)
    expect(lite.page.get_by_role("paragraph").get_by_text("First note")).to_be_visible()
    kept = lite.stored(f"earlier-editions/{SIX}")
    assert sources(kept) == sources(old("First note")["content"])

    before = sources(lite.stored(SIX))
    lite.visit(SIX)
    expect(lite.bar).not_to_contain_text("edition")
    assert sources(lite.shown()) == before


def test_a_page_that_is_closed_in_mid_update_finishes_it_next_time(site, lite, old):
    put(lite, SIX, old("My note"))
    lite.page.evaluate(
        """name => {
            const { contents } = jupyterapp.serviceManager, save = contents.save.bind(contents);
            const stuck = () => new Promise(() => (window.stuck = true));
            contents.save = (path, file) => (path === name ? stuck() : save(path, file));
            jupyterapp.commands.execute("docmanager:open", { path: name });
        }""",
        SIX,
    )
    lite.page.wait_for_function("window.stuck", timeout=40_000)
    lite.page.on("dialog", lambda dialog: dialog.accept())
    lite.page.reload()
    expect_moved(lite, site, "My note")
    kept = lite.page.evaluate(
        "jupyterapp.serviceManager.contents.get('earlier-editions', {content: true})"
    )
    assert [file["name"] for file in kept["content"]] == [SIX]


def test_an_earlier_edition_that_lands_on_an_open_lesson_is_merged_with_it(site, lite, old):
    """As an upload does, or a tab that has been open since before the site changed."""
    lite.visit(SIX)
    newer = {"type": "notebook", "format": "json", "content": lite.shown()}
    newer["content"]["cells"].append(old("Newer note")["content"]["cells"][1])
    put(lite, "06-sprague-grundy-other-tab.ipynb", newer)
    put(lite, SIX, old("Older note"))
    expect_moved(lite, site, "Newer note", "Older note")
    assert sources(lite.shown()) == sources(lite.stored(SIX))


def test_it_can_be_put_off_while_python_is_loading(site, lite, old):
    put(lite, SIX, old("My note"))
    held = []
    lite.page.context.route(lesson := re.compile("files/00-"), lambda route: held.append(route))
    lite.page.goto(f"{site.url}lite/lab/index.html?path={SIX}")
    lite.page.get_by_role("button", name="Not now").click()
    lite.wait_until_shown(SIX)
    assert sources(lite.shown()) == sources(old("My note")["content"])

    lite.page.context.unroute(lesson)
    lite.press("Try again")
    expect_moved(lite, site, "My note")
    assert sources(lite.shown()) == sources(lite.stored(SIX))


def test_a_backup_of_an_earlier_edition_is_merged_once(site, lite, old, tmp_path):
    def restore(note):
        files = [old(note) | {"path": SIX}]
        backup = tmp_path / "nim-course-work-2026-12-01.json"
        backup.write_text(json.dumps({"format": "nim-course work", "version": 1, "files": files}))
        for close in lite.bar.get_by_role("button", name="Close this message").all()[::-1]:
            close.click()
        lite.press("Backup")
        with lite.page.expect_file_chooser() as chooser:
            lite.press("Restore from a file")
        chooser.value.set_files(backup)
        expect(lite.bar).to_contain_text("Your work is back")

    restore("First note")
    expect_moved(lite, site, "First note")
    restore("Second note")
    expect_moved(lite, site, "First note", "Second note")
    files = lite.files()
    restore("First note")
    assert lite.files() == files
    expect(lite.bar).not_to_contain_text(MOVED)

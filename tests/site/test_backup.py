"""One file with all of a learner's work, for when the browser clears the site's storage."""

import json

import pytest
from playwright.sync_api import expect

from nimlib.study.cells import source
from tools.lite.driver import Lite
from tools.visitor import newcomer, serve

BINARY, INDUCTION, SOURCES = "a3-binary.ipynb", "a4-induction.ipynb", "a6-sources.ipynb"
OFFER = "Some of your work is only in this browser"
WOULD_ASK = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


@pytest.fixture(scope="module")
def site(built_site):
    with serve(built_site) as served:
        served.withheld = {"pyodide/"}  # none of this needs Python
        yield served


def arrive(context, site, name, persists=False):
    context.add_init_script(
        f"navigator.storage.persist = async () => (window.asked = true, {json.dumps(persists)})"
    )
    lite = Lite(context.new_page(), site.url)
    lite.visit(name)
    return lite


def write(lite, words):
    lite.select(0, words)
    lite.wait_until_saved()


def title(notebook):
    return source(notebook["cells"][0])


def restore(lite, path):
    lite.press("Backup")
    with lite.page.expect_file_chooser() as chooser:
        lite.press("Restore from a file")
    chooser.value.set_files(path)


@pytest.fixture(scope="module")
def backup(site, chromium, tmp_path_factory):
    """Made by someone who works in two lessons and a file of their own, and then leaves."""
    with newcomer(chromium) as context:
        lite = arrive(context, site, SOURCES)
        lite.command("docmanager:save")
        assert not lite.page.evaluate(f"window.asked || {WOULD_ASK}"), "reading is not work"
        lite.visit(INDUCTION)
        lite.output(lite.find("predict(")).locator("summary").first.click()
        expect(due := lite.bar.locator("[data-due]")).to_be_visible()
        lite.wait_until_saved()
        assert lite.page.evaluate(f"window.asked && {WOULD_ASK}")
        expect(lite.bar).to_contain_text(OFFER)
        assert not lite.page.evaluate(WOULD_ASK), "once is enough"

        lite.visit(BINARY)
        expect(lite.bar).to_contain_text(OFFER)
        lite.page.evaluate("""async () => {
            const { contents } = jupyterapp.serviceManager;
            await contents.save("mine", {type: "directory"});
            await contents.save("mine/é.py", {type: "file", format: "text", content: "n = 'ü'"});
        }""")
        write(lite, "Misère 山")
        lite.bar.get_by_role("link", name="Book").click()
        expect(lite.bar.get_by_role("button", name="Go on to the book")).to_be_visible()
        lite.select(0, "Misère 山, typed a moment ago")
        with lite.page.expect_download() as download:
            lite.press("Download all my work")
        path = tmp_path_factory.mktemp("downloads") / download.value.suggested_filename
        download.value.save_as(path)
        expect(due).to_have_count(0)
        lite.bar.get_by_role("link", name="Book").click()
        lite.page.wait_for_url("**/a3-binary.html*")
    return path


@pytest.fixture(scope="module")
def wiped(site, chromium):
    with newcomer(chromium) as context:
        yield arrive(context, site, BINARY)


def test_the_file_has_the_work_and_nothing_else(backup):
    paths = [file["path"] for file in json.loads(backup.read_bytes())["files"]]
    assert sorted(paths) == [BINARY, INDUCTION, "mine/é.py"]


def test_a_file_that_is_no_backup_is_named_and_changes_nothing(wiped, backup, tmp_path):
    whole = json.loads(backup.read_bytes())
    escape = {"path": "../x", "type": "file", "format": "text", "content": ""}
    for data, cause in [
        (backup.read_text("utf-8")[:500], "cut short"),
        ("[]", "is not a backup"),
        (json.dumps(whole["files"][0]["content"]), "is one notebook"),
        (json.dumps(whole | {"version": 2}), "newer edition"),
        (json.dumps(whole | {"files": [*whole["files"], escape]}), "is damaged"),
    ]:
        (path := tmp_path / "<b>.json").write_text(data, encoding="utf-8")
        restore(wiped, path)
        expect(wiped.bar.locator(".nim-notice", has_text="<b>.json")).to_contain_text(cause)
    assert title(wiped.stored(BINARY)).startswith("# A3")


def test_it_brings_everything_back_and_overwrites_no_work(wiped, backup, tmp_path):
    resaved = tmp_path / "work.txt"  # as Notepad would save it
    resaved.write_bytes(backup.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    restore(wiped, resaved)
    expect(wiped.bar).to_contain_text("Your work is back: 3 files.")
    assert title(wiped.shown()) == "Misère 山, typed a moment ago"
    assert {"choices": ["5"]} in [
        c["metadata"].get("nim-work") for c in wiped.stored(INDUCTION)["cells"]
    ]
    module = "jupyterapp.serviceManager.contents.get('mine/é.py', {content: true})"
    assert wiped.page.evaluate(module)["content"] == "n = 'ü'"
    expect(wiped.bar.locator("[data-due]")).to_have_count(0)

    write(wiped, "Newer")
    restore(wiped, backup)
    expect(wiped.bar).to_contain_text("both are kept: see a3-binary-restored.ipynb")
    files = wiped.files()
    with wiped.page.expect_file_chooser() as chooser:
        wiped.page.get_by_title("Upload Files").click()
    chooser.value.set_files(backup)
    wiped.press("Restore it")
    expect(wiped.bar).not_to_contain_text("looks like a backup")
    assert wiped.files() == files | {backup.name}
    assert title(wiped.stored(BINARY)) == "Newer"
    assert title(wiped.stored("a3-binary-restored.ipynb")) == "Misère 山, typed a moment ago"


def test_nothing_is_offered_where_the_browser_promises_to_keep_the_work(site, chromium):
    with newcomer(chromium) as context:
        lite = arrive(context, site, SOURCES, persists=True)
        write(lite, "Mine")
        lite.page.wait_for_function("window.asked")
        assert not lite.page.evaluate(WOULD_ASK)
        expect(lite.bar).not_to_contain_text(OFFER)

"""After one visit a lesson works with no network, and a new edition still arrives."""

import shutil

from playwright.sync_api import expect
from reader import NIM_SUM, TWO, Reader

from tools.visitor import newcomer, serve

KEPT = """async () => {
    const cache = await caches.open("nim-course /a-course/");
    return (await cache.keys()).map((request) => request.url).join(" ");
}"""


def wait_until_kept(page, *parts, gone=()):
    for _ in range(600):
        kept = page.evaluate(KEPT)
        if all(part in kept for part in parts) and not any(part in kept for part in gone):
            return page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        page.wait_for_timeout(100)
    raise AssertionError(f"The browser has kept only {kept}")


def test_a_lesson_works_offline_and_is_replaced_when_online(built_site, chromium, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "site", ignore=shutil.ignore_patterns("lite"))
    with serve(folder) as site, newcomer(chromium, phone=True) as context:
        reader = Reader(context, site)
        page = reader.page
        wait_until_kept(page, f"{TWO}.html?needs", "wasm-", "zip-", "mjs-", "editor-", ".ipynb-")
        assert site.sent < 12e6  # Python came with no tap, and wasn't fetched again to be kept.

        site.is_down = True
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        reader.open(TWO)
        expect(page.locator("mjx-container").first).to_be_attached()
        reader.check("nim-sum", NIM_SUM, "Correct")
        reader.play()
        reader.wait_until_stored("correct")

        site.is_down = False
        [script] = (folder / "_static" / "live").glob("lesson-*.js")
        script.rename(script.with_name("lesson-new.js"))
        html = folder / f"{TWO}.html"
        text = html.read_text(encoding="utf-8").replace(script.name, "lesson-new.js")
        html.write_text(text.replace("On paper", "In pencil"), encoding="utf-8")
        reader.open(TWO)
        expect(page.locator("article")).to_contain_text("In pencil")
        wait_until_kept(page, "lesson-new.js", "wasm-", gone=[script.name])

        site.is_down = True
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        reader.open(TWO)
        expect(page.locator("article")).to_contain_text("In pencil")
        expect(reader.box("nim-sum")).to_contain_text("You've solved this one")

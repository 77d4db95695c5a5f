"""The book's widgets, tapped in real Chromium at the size of a phone."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from front_pages import heaps, tap
from page_answers import requests
from playwright.sync_api import expect

from nimlib import Nim
from tools.visitor import newcomer


@pytest.fixture
def page(site, chromium):
    site.withheld.clear()
    with newcomer(chromium, phone=True, saves_data=True) as context:  # so Python waits for a tap
        addresses, errors = [], []
        context.on("request", lambda request: addresses.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not [a for a in addresses if a.startswith("http") and not a.startswith(site.url)]
    assert not errors


def widget(page, having):
    return page.locator(".nim-widget").filter(has=page.locator(having))


def test_a_game_is_won_on_a_phone(site, page):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site.url}02-the-nim-sum.html")
    board = page.locator(".nim-widget").first
    assert (
        min(board.locator("[data-key]").first.bounding_box()[s] for s in ("width", "height")) >= 40
    )
    assert not [address for address in fetched if re.search(r"live/(wasm|zip|pyodide)", address)]

    site.sent, first = 0, True
    while any(position := heaps(board)):
        heap, keep = Nim().winning_cuts(position)[0]
        tap(board, f"cut:{heap}:{keep}")
        if first:
            expect(page.locator(".nim-progress-notice")).to_contain_text("Python")
        left = sum(position) - position[heap] + keep
        stones = board.locator("[data-key^=cut]")
        expect(stones).not_to_have_count(sum(position), timeout=90_000)
        expect(board.locator(".nim-panel").first).to_contain_text(
            "Your move" if left else "You win"
        )
        first = False
    assert 5e6 < site.sent < 8e6
    expect(page.locator(".nim-progress-notice")).to_be_hidden()

    board.get_by_role("button", name="New game").tap()
    expect(stones).to_have_count(12)
    board.get_by_role("button", name="Settings").tap()
    board.get_by_label("Against").select_option("second person")
    tap(board, "cut:0:0")
    expect(board.locator(".nim-panel").first).to_contain_text("Player 2")
    narrow = board.locator("svg").first.get_attribute("viewBox")
    page.set_viewport_size({"width": 844, "height": 390})  # the phone is turned
    expect(board.locator("svg").first).not_to_have_attribute("viewBox", narrow)
    assert heaps(board) == (0, 4, 5)


def test_a_stepper_an_editor_a_drill_and_a_proof(site, page):
    page.goto(f"{site.url}03-the-winning-move.html")
    steps = widget(page, ".nim-control-next")
    steps.get_by_role("button", name="Next").dblclick()  # impatience, while Python starts
    editor = widget(page, ".nim-control-heaps")
    editor.get_by_label("Heaps", exact=True).fill("1 <b>2")
    page.keyboard.press("Enter")
    expect(editor.locator(".nim-problem")).to_contain_text("<b>2", timeout=90_000)
    expect(steps).to_contain_text("Step 2 of")
    expect(editor.get_by_label("Heaps", exact=True)).to_have_value("1 <b>2")
    editor.get_by_label("Heaps", exact=True).fill("1,2,3")
    page.keyboard.press("Enter")
    expect(editor.get_by_label("Heaps", exact=True)).to_have_value("1 2 3")
    editor.get_by_role("button", name="Undo").tap()
    expect(editor.get_by_label("Heaps", exact=True)).to_have_value("3 4 5")

    drill = widget(page, ".nim-control-topic")
    drill.get_by_role("button", name="Settings").tap()
    drill.get_by_label("Topic").select_option("nim-sum")
    expect(drill).to_contain_text("Answer box")
    drill.get_by_label("Answer", exact=True).fill("1000")
    page.keyboard.press("Enter")
    expect(drill).to_contain_text("You said: 1000")
    tap(drill, "next")
    expect(drill).to_contain_text("Answer box")
    expect(drill.locator(".nim-problem")).to_have_count(0)  # as there would be for a second Enter

    proof = widget(page, '[data-key="gap:1:1"]').first
    for gap in range(proof.locator('[data-key$=":0"]').count()):
        tap(proof, f"gap:{gap}:0")
    expect(proof).to_contain_text(re.compile("Not yet|Correct"))


@pytest.mark.parametrize("missing", ["live/worker-", "live/pyodide-", "live/wasm-", "live/zip-"])
def test_without_python_the_picture_stays_and_a_later_tap_works(site, page, missing):
    page.goto(f"{site.url}a2-recursion.html")
    steps = page.locator(".nim-widget")
    site.withheld = {missing}
    steps.get_by_role("button", name="Next").tap()
    expect(page.locator(".nim-progress-notice")).to_be_hidden(timeout=90_000)
    expect(steps.get_by_role("alert")).to_contain_text("Python could not be loaded")
    expect(steps.locator(".nim-stage")).to_contain_text("Step 1 of")
    expect(steps.get_by_text("The remaining steps")).to_be_visible()
    site.withheld = set()
    steps.get_by_role("button", name="Next").tap()
    expect(steps.locator(".nim-stage")).to_contain_text("Step 2 of", timeout=90_000)
    expect(steps.get_by_role("alert")).to_be_hidden()


def test_a_page_opened_as_a_file_says_why_it_is_still(site, page):
    page.goto((site.folder / "a2-recursion.html").as_uri())
    expect(page.locator(".nim-live")).to_contain_text("opened as a file")
    expect(page.locator(".nim-live img").first).to_be_visible()


# Makes `ask(call, request)`, which talks to the page's own worker once that has started.
BORROW_PYTHON = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        if (!message.call) return post.call(this, message);
        window.ask = (call, request) => new Promise((resolve, reject) => {
            this.onmessage = ({ data }) =>
                data.failed ? reject(new Error(data.failed)) : resolve(JSON.parse(data.reply));
            post.call(this, { call: `tools.book.live.${call}`, request: JSON.stringify(request) });
        });
    };
"""
USE_EACH = """async widgets => {
    const faults = [];
    for (const { id, code, narrow: opening } of widgets) {
        const send = message => ask("host.answer", { id, code, narrow: true, ...message });
        const views = [await send({})];
        if (views[0].html !== opening.html) faults.push(`${id} opens differently`);
        const has = key => opening.controls.flat().some(control => control.key === key);
        for (const control of ["analysis", "hint", "next"].filter(has)) {
            views.push(await send({ control, value: true }));
        }
        for (let turn = 0; turn < 4; turn++) {
            const { html } = views.at(-1), scene = +html.match(/data-scene="(.*?)"/)[1];
            const key = html.match(/data-then="(.*?)"/)[1] || html.match(/data-key="(.*?)"/)?.[1];
            if (key) views.push(await send({ key, scene }));
        }
        if (has("answer")) views.push(await send({ control: "deal" }));
        if (views.some(view => view.refused)) faults.push(`${id} fails`);
        if (views.every(view => view.html === opening.html)) faults.push(`${id} does nothing`);
    }
    return faults;
}"""


def lessons(site):
    for path in sorted((site.folder / "lite" / "files").glob("*.ipynb")):
        html = BeautifulSoup((site.folder / f"{path.stem}.html").read_bytes(), "html.parser")
        yield path.name, json.loads(path.read_bytes())["cells"], html


@pytest.fixture
def python(site, page):
    """A page in which `ask` has been defined."""
    page.add_init_script(BORROW_PYTHON)
    page.clock.install()  # or the page would give up on the answer to its own tap
    page.goto(f"{site.url}a2-recursion.html")
    page.get_by_role("button", name="Next").tap()
    page.wait_for_function("Boolean(window.ask)")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    return page


def test_every_widget_is_live(site, python):
    widgets = []
    for name, cells, html in lessons(site):
        boards = [json.loads(script.string) for script in html.select(".nim-live > script")]
        places = [json.loads(script.string) for script in html.select(".nim-exercise > script")]
        live = boards + [place["widget"] for place in places if "widget" in place]
        assert len(live) == json.dumps(cells).count("A still picture.")
        widgets += live
        links = [parse_qs(urlsplit(a["href"]).query) for a in html.select("a[href^='lite/']")]
        assert all(link["path"] == [name] for link in links)
    assert len(widgets) > 80 and python.evaluate(USE_EACH, widgets) == []


def test_every_model_answer_passes_in_the_pages_python(python):
    asked = requests()
    assert len(asked) > 100
    for name, request in asked.items():
        reply = python.evaluate("request => ask('answers.check', request)", request)
        assert reply["verdicts"] == [{"name": name, "status": "correct"}], reply["output"]
        assert "could not draw" not in reply["output"]["text/plain"]

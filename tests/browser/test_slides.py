"""Each lesson and primer as a deck, at 1280×720. SLIDE_PICTURES names a folder for pictures."""

import json
import os
from pathlib import Path

import nbformat
import pytest
from course_files import NOTEBOOKS
from playwright.sync_api import expect

NEVER_PRESENTED = {"a5-glossary", "a6-sources"}
LESSONS = [path for path in NOTEBOOKS if path.stem not in NEVER_PRESENTED]
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
MEASURE = f"""async () => {{
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const cells = {NOTEBOOK}.widgets.map(cell => cell.node).filter(node => node.offsetHeight > 20
        || node.matches(".jp-deck-mod-onscreen"));
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const frame = {NOTEBOOK}.outerNode.getBoundingClientRect();
    const clipped = part => part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 2
        && !part.closest("mjx-assistive-mml, .widget-label, select, input");
    return {{
        cells: cells.map(node => +node.dataset.windowedListIndex),
        height: Math.round(boxes.at(-1).bottom - boxes[0].top),
        hidden: Math.round(Math.max(0, Math.max(frame.top, 0) - boxes[0].top)
            + Math.max(0, boxes.at(-1).bottom - Math.min(frame.bottom, innerHeight))),
        tooWide: cells.some(cell => [...cell.querySelectorAll("div, pre")].some(clipped)),
    }};
}}"""
SHOW = f"""slide => {{
    {NOTEBOOK}.widgets.forEach((cell, index) => {{
        for (const state of ["onscreen", "visible"])
            cell.node.classList.toggle("jp-deck-mod-" + state, slide.includes(index));
    }});
    return ({MEASURE})();
}}"""
"""Put these cells on the screen as the deck would. Stepping to them takes several times as long."""
BUILDING = ".cm-editor { display: none !important }"
"""Each new editor lays out all the others. Text stays in sight, for MathJax to size itself by."""
PRESENTING = """
    .jp-Cell:not(.jp-deck-mod-onscreen, [data-jpf-cell-tags*=stays]) {
        content-visibility: hidden !important;
    }
    .jp-Cell { transition: none !important }
"""
"""The deck gives the other cells no height, but still lays out all that is in them."""


@pytest.fixture
def present(lab):
    """Run a notebook and start its deck. `to_measure` spares the work on what is out of sight."""
    sheet = lab.page.add_style_tag(content="/* for the tests */")

    def style(rules):
        sheet.evaluate("(sheet, rules) => { sheet.textContent = rules; }", rules)

    def start(name, to_measure=False):
        lab.close()
        style(BUILDING * to_measure)
        lab.open(name)
        lab.run_all()
        # JupyterLab builds the later cells of a long notebook only when it has time to spare.
        built = f"{NOTEBOOK}.widgets.every(cell => cell.node.isConnected)"
        lab.page.wait_for_function(built, polling=100)
        expect(lab.page.get_by_text("Loading widget...")).to_have_count(0)
        style(PRESENTING * to_measure)
        lab.page.evaluate(f"{NOTEBOOK}.activeCellIndex = 0")
        lab.command("deck:start")
        lab.page.wait_for_selector(".jp-deck-mod-onscreen")

    yield start
    lab.command("deck:stop")
    lab.close()
    sheet.evaluate("sheet => sheet.remove()")


def add_game(lab):
    """A small lesson: a title with a board under it, and two more slides."""
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [
        nbformat.v4.new_markdown_cell("# A game", metadata=slide),
        nbformat.v4.new_code_cell("from nimlib import Nim, play\nplay(Nim(), (1, 3, 5, 7))"),
        *(nbformat.v4.new_markdown_cell(words, metadata=slide) for words in ("Why?", "Because.")),
    ]
    metadata = json.loads(LESSONS[0].read_bytes())["metadata"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "a.ipynb")
    return "a.ipynb"


def add_unrun(lab, path):
    """Copy a lesson without the outputs that running it would replace."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    (lab.folder / path.name).write_text(json.dumps(notebook), encoding="utf-8")
    return path.name


def slides(path):
    """The numbers of the cells on each slide."""
    found = []
    for index, cell in enumerate(json.loads(path.read_bytes())["cells"]):
        kind = cell["metadata"].get("slideshow", {}).get("slide_type")
        assert kind in ("slide", "fragment", "skip", None)
        if kind == "slide" or not found:
            found.append([])
        if kind != "skip":
            found[-1].append(index)
    return found


def cut_off(lab, path):
    """What is wrong with each slide, by the number of its first cell."""
    faults = {}
    tags = [cell["metadata"].get("tags", []) for cell in json.loads(path.read_bytes())["cells"]]
    for slide in slides(path):
        size = lab.page.evaluate(SHOW, slide)
        wanted = "looks-back" in tags[slide[0]]
        kept = [index for index in range(slide[0]) if wanted and "stays" in tags[index]][-1:]
        if size["cells"] != kept + slide or len(kept) != wanted:
            faults[slide[0]] = f"shows the cells {size['cells']}"
        if size["hidden"] or size["tooWide"]:
            faults[slide[0]] = "too wide" if size["tooWide"] else f"{size['hidden']} pixels hidden"
        if folder := os.environ.get("SLIDE_PICTURES"):
            picture = Path(folder, f"{path.stem}-{slide[0]:03}.png")
            lab.page.screenshot(path=picture, animations="disabled")
    return faults


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_slide_fits(lab, present, path):
    present(add_unrun(lab, path), to_measure=True)
    assert cut_off(lab, path) == {}


def test_stepping_reaches_the_same_slides_at_the_same_sizes(lab, present):
    [path] = (path for path in LESSONS if path.name.startswith("a3"))  # short, with a fragment
    present(lab.add(path))
    stepped = []
    for slide in slides(path):
        for index in slide:
            assert lab.page.evaluate(f"{NOTEBOOK}.activeCellIndex") == index
            size = lab.page.evaluate(MEASURE)
            lab.command("deck:forward")
        stepped.append(size)
    lab.command("deck:stop")
    present(add_unrun(lab, path), to_measure=True)
    assert stepped == [lab.page.evaluate(SHOW, slide) for slide in slides(path)]


@pytest.mark.parametrize(
    ("source", "fault"), [("print('line\\n' * 60)", "pixels hidden"), ("#" + "x" * 300, "too wide")]
)
def test_a_slide_that_does_not_fit_is_noticed(lab, present, source, fault):
    present((path := lab.write("big.ipynb", source)).name, to_measure=True)
    assert fault in cut_off(lab, path)[0]


def test_a_board_is_live_on_a_slide_up_to_its_left_edge(lab, present):
    present(add_game(lab))
    slide = lab.page.locator(".jp-deck-mod-onscreen .nim-widget")
    slide.locator("[data-key='cut:3:0']").click()
    expect(slide.locator(".nim-panel")).to_contain_text("The computer took")
    slide.get_by_role("button", name="New game").click(position={"x": 3, "y": 10})
    expect(slide.locator(".nim-panel")).not_to_contain_text("The computer took")


def test_the_keys_step_wherever_the_last_click_was(lab, present):
    def press(key, cell):
        lab.page.keyboard.press(key)
        lab.page.wait_for_function(f"{NOTEBOOK}.activeCellIndex === {cell}")

    present(add_game(lab))
    for key, cell in [
        ("Space", 2),
        ("ArrowRight", 3),
        ("PageUp", 2),
        ("PageDown", 3),
        ("PageUp", 2),
    ]:
        press(key, cell)
    press("Shift+Space", 1)
    words = lab.page.locator(".jp-deck-mod-onscreen h1").bounding_box()
    for spot in [(words["x"] + 9, words["y"] + 9), (400, 10), (20, 400)]:  # 2nd: Lab's toolbar
        for keys in [("ArrowRight", "ArrowLeft"), ("Space", "ArrowUp")]:
            lab.page.mouse.click(*spot)
            press(keys[0], 2)
            press(keys[1], 1)
    slide = lab.page.locator(".jp-deck-mod-onscreen .nim-widget")
    for part in (slide.locator("[data-key]").first, slide.get_by_role("button", name="Hint")):
        part.click()
        press("ArrowRight", 2)
        press("ArrowLeft", 1)


def test_keys_in_a_text_box_stay_there(lab, present):
    present(lab.write("editor.ipynb", "import nimlib; nimlib.HeapEditor((1,))", "2").name)
    box = lab.page.get_by_role("textbox", name="Heaps")
    box.fill("3")
    for key in ("Space", "8", "ArrowLeft", "5", "Space", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(lab.page.locator(".nim-stage .nim-panel")).to_contain_text("The nim-sum is 14")
    assert lab.page.evaluate(f"{NOTEBOOK}.activeCellIndex") == 0


def test_no_key_or_click_edits_a_slide_and_escape_leaves(lab, present):
    """It presses every shortcut that this JupyterLab has for a notebook."""
    state = f"""() => [{NOTEBOOK}.mode,
        {NOTEBOOK}.widgets.map(c => [c.model.type, c.model.sharedModel.source, c.rendered])]"""
    names = {"Accel": "ControlOrMeta", "Ctrl": "Control"}
    chords = lab.page.evaluate("""jupyterapp.commands.keyBindings.filter(binding =>
        /jp-Notebook|data-jp-(undoer|code-runner)/.test(binding.selector)
        && !/^(deck|nim-course):|run/.test(binding.command)).map(binding => binding.keys)""")
    chords = {tuple(keys) for keys in chords if all(keys)} - {("Escape",)}
    assert {("B",), ("D", "D"), ("Enter",)} <= chords
    present(add_game(lab))
    lab.command("notebook:copy-cell")
    before = lab.page.evaluate(state)
    for index in (0, 1):
        box = lab.page.locator(".jp-deck-mod-onscreen .jp-InputArea").nth(index).bounding_box()
        lab.page.mouse.dblclick(box["x"] + 200, box["y"] + 20)
        for keys in [*sorted(chords), ("F5",), (".",), ("Alt Enter",), ("Shift Enter",)]:
            lab.page.evaluate(
                f"{NOTEBOOK}.activeCellIndex = {index}; {NOTEBOOK}.activeCell.node.focus()"
            )
            for key in keys:
                words = (
                    names.get(word, word.lower() * (len(word) == 1) or word) for word in key.split()
                )
                lab.page.keyboard.press("+".join(words))
            lab.wait_until_idle()
            assert lab.page.evaluate(state) == before, keys
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator("body")).not_to_have_attribute("data-jp-deck-mode", "presenting")
    lab.page.evaluate(f"{NOTEBOOK}.activeCell.node.focus()")
    lab.page.keyboard.press("b")
    lab.page.wait_for_function(f"{NOTEBOOK}.widgets.length === 5")


def test_a_large_board_is_played_by_keys_and_stays_large_with_its_analysis(lab, present):
    code = "from nimlib import Nim, play; play(Nim(), (3, 5, 8), large=True)"
    present(lab.write("large.ipynb", code).name)
    stone = lab.page.locator(".nim-stage [data-key='cut:0:0']")
    width = stone.bounding_box()["width"]
    lab.page.locator(".nim-settings-button").click()
    lab.page.get_by_label("analysis").check()
    expect(lab.page.locator(".nim-stage .nim-xor")).to_be_visible()
    assert stone.bounding_box()["width"] >= 0.9 * width > 50
    assert lab.page.evaluate(MEASURE)["hidden"] == 0
    lab.page.get_by_role("button", name="Undo", exact=True).focus()
    for key in ("Shift+Tab", "ArrowDown", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(lab.page.locator(".nim-stage")).to_contain_text("The computer took")
    lab.page.keyboard.press("Escape")  # which leaves only the board
    expect(lab.page.locator("body")).to_have_attribute("data-jp-deck-mode", "presenting")


def test_a_link_to_another_lesson_does_not_end_the_talk(lab, present):
    path = lab.folder / "links.ipynb"
    words = f"[ours]({lab.add(LESSONS[0])}#The-map) and [theirs](https://example.org)"
    cell = {"cell_type": "markdown", "id": "a", "source": words, "metadata": {}}
    metadata = json.loads(LESSONS[0].read_bytes())["metadata"]
    notebook = {"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(notebook), encoding="utf-8")
    present(path.name)
    for name, clicks in {"ours": "none", "theirs": "auto"}.items():
        expect(lab.page.get_by_role("link", name=name)).to_have_css("pointer-events", clicks)

"""One reader's visit, in WebKit and in Firefox, with real clicks and keys at a phone's width.

The other tests go into detail in Chromium. This one touches each thing that depends on the browser:
Python in a worker, the editor, storage, JupyterLite and working offline.
"""

import pytest
from selenium.webdriver.common.keys import Keys

from nimlib import Nim
from tools.other_browsers import launch
from tools.visitor import PHONE, serve

LESSON = "02-the-nim-sum"
PREDICTION = ".nim-predict > details"
TYPED, CODE, PROOF = "#answer-xor-by-hand", "#answer-nim-sum", "#answer-one-completion"
SETTLED = ".nim-stage:not([data-fresh])"  # a board takes no clicks just after it has changed

# The editor indents after a colon, and one Backspace takes a level away.
NIM_SUM = f"total = 0\nfor heap in heaps:\ntotal ^= heap\n{Keys.BACKSPACE}return total"


@pytest.fixture
def tab(other_browser):
    with launch(other_browser, **PHONE["viewport"]) as tab:
        yield tab


def test_a_visit_on_a_phone(built_site, tab):
    with serve(built_site) as site:
        tab.driver.get(site.url)
        win_the_game(tab)
        tab.driver.get(f"{site.url}play.html#nim?from=2+6+7")
        move_in_the_shared_position(tab)
        tab.driver.get(f"{site.url}{LESSON}.html")
        do_the_exercises(tab)
        tab.driver.refresh()
        find_the_work_kept(tab)
        tab.driver.get(f"{site.url}lite/lab/index.html?path={LESSON}.ipynb")
        find_the_work_in_the_notebook(tab)
    tab.driver.get(f"{site.url}{LESSON}.html")  # and now there is no server
    find_the_work_kept(tab)
    tab.click(f"{TYPED} input")
    tab.type_over_line("23\n")
    tab.find(f"{TYPED} [role=status]", "✗")


def fits_the_phone(tab):
    window, page = tab.driver.execute_script(
        "return [innerWidth, document.documentElement.scrollWidth]"
    )
    return page <= window == PHONE["viewport"]["width"]


def heaps(tab):
    keys = tab.driver.execute_script(
        "return [...document.querySelectorAll('[data-key^=cut]')].map(stone => stone.dataset.key)"
    )
    return tuple(sum(key.startswith(f"cut:{heap}:") for key in keys) for heap in range(3))


def make_a_winning_move(tab):
    """Returns when the computer has replied, or the game is over."""
    position = heaps(tab)
    heap, keep = Nim().winning_cuts(position)[0]
    left = sum(position) - position[heap] + keep
    tab.click(f'{SETTLED} [data-key="cut:{heap}:{keep}"]')
    if left:
        tab.wait_until(lambda: 0 < sum(heaps(tab)) < left, "the computer's reply")
    else:
        tab.find(".nim-won")


def win_the_game(tab):
    tab.find("#game [data-key]")
    assert fits_the_phone(tab)
    while any(heaps(tab)):
        make_a_winning_move(tab)
    tab.find("[data-result=won]")


def move_in_the_shared_position(tab):
    tab.find("#board [data-key]")
    assert heaps(tab) == (2, 6, 7)
    assert fits_the_phone(tab)
    make_a_winning_move(tab)


def do_the_exercises(tab):
    tab.click(f"{PREDICTION} > summary")
    tab.find(f"{PREDICTION}[open]")

    tab.click(f"{TYPED} input")
    tab.type_over_line("22\n")
    tab.find(f"{TYPED}[data-solved] [role=status]", "✓")

    tab.click(f"{CODE} .cm-line", "...")
    tab.type_over_line("while True: pass")
    tab.click(f"{CODE} button", "Check")
    tab.find(f"{CODE}:not([data-solved]) [role=status]", "still running")
    tab.click(f"{CODE} .cm-line", "while True")
    tab.type_over_line(NIM_SUM)
    tab.click(f"{CODE} button", "Check")
    tab.find(f"{CODE}[data-solved] [role=status]", "✓")

    tab.click(f'{PROOF} {SETTLED} [data-key="gap:0:1"]')
    tab.find(f'{PROOF} [data-key="gap:0:1"][aria-pressed=true]')
    assert fits_the_phone(tab)


def find_the_work_kept(tab):
    tab.find(f"{PREDICTION}[open]")
    assert tab.find(f"{TYPED}[data-solved] input").get_property("value") == "22"
    tab.find(f"{CODE}[data-solved] .cm-content", "total ^= heap")
    tab.find(f'{PROOF} [data-key="gap:0:1"][aria-pressed=true]')


def find_the_work_in_the_notebook(tab):
    script = "return window.jupyterapp?.shell.currentWidget?.context?.isReady"
    tab.wait_until(lambda: tab.driver.execute_script(script), "the notebook")
    notebook = tab.driver.execute_script("return jupyterapp.shell.currentWidget.model.toJSON()")
    sources = "\n".join(cell["source"] for cell in notebook["cells"])
    assert 'answer = 22\nexercise("xor-by-hand")' in sources
    assert "        total ^= heap\n    return total\n" in sources

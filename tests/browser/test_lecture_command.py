"""`nim-course lecture` in a browser. SLIDE_PICTURES names a folder for a picture of each press."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nimlib.course.manifest import THE_HOUR
from nimlib.study.cells import slide_type
from nimlib.study.lesson import read
from nimlib.study.selection import parse_choice, remember_choice
from tools.lab import start_lab

pytestmark = pytest.mark.usefixtures("browser")

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
SHOWING = f"{NOTEBOOK}.widgets.flatMap((c, n) => c.hasClass('jp-deck-mod-visible') ? [n] : [])"
STEPPER = ".jp-deck-mod-visible [data-next]:not([data-next='0'])"
LEAVES_A_TRACE = "open('it-ran', 'w').close()"


def start(command, folder):
    launcher = [sys.executable, "-m", "nimlib", command, folder]
    return start_lab(folder, launcher=launcher, home=folder.parent / "home", lean=True)


def wait_for_the_deck(lab, cell):
    """Wait until this cell is on the screen, and every board is live."""
    lab.page.wait_for_function("window.jupyterapp?.shell.currentWidget?.content?.widgets")
    lab.page.wait_for_function(f"{SHOWING}.includes({cell})")
    lab.wait_for(THE_HOUR.file)
    stills = sum(
        "make it live" in str(c.get("outputs")) for c in read(lab.folder / THE_HOUR.file).cells
    )
    assert stills > 1
    expect(lab.page.locator(".nim-stage")).to_have_count(stills, timeout=60_000)


def screen(lab):
    lab.wait_until_idle()
    return lab.page.locator(".jp-deck-mod-visible").all_inner_texts(), lab.page.evaluate(SHOWING)


def test_the_whole_lecture_takes_only_page_down(tmp_path):
    with start("lecture", tmp_path / "lessons") as lab:
        wait_for_the_deck(lab, 0)
        cells = read(lab.folder / THE_HOUR.file).cells
        on_slides = [n for n, cell in enumerate(cells) if slide_type(cell) not in ("skip", "notes")]
        screens = [screen(lab)]
        while True:
            if folder := os.environ.get("SLIDE_PICTURES"):
                picture = Path(folder, f"lecture-{len(screens):03}.png")
                lab.page.screenshot(path=picture, animations="disabled")
            in_a_stepper = lab.page.locator(STEPPER).count()
            if on_slides[-1] in screens[-1][1] and not in_a_stepper:
                break
            lab.page.keyboard.press("PageDown")
            screens.append(screen(lab))
            assert screens[-1][0] != screens[-2][0], "a press showed nothing new"
            assert not in_a_stepper or screens[-1][1] == screens[-2][1], "a stepper was cut short"
        assert sorted({n for _, showing in screens for n in showing}) == on_slides


def test_a_reload_a_link_and_the_next_day(tmp_path):
    folder = tmp_path / "lessons"
    remember_choice(folder, parse_choice("05"))
    with start("lecture", folder) as lab:
        lab.page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        wait_for_the_deck(lab, 0)
        lab.page.keyboard.press("PageDown")
        _, showing = screen(lab)
        lab.page.reload()
        wait_for_the_deck(lab, showing[-1])
        assert screen(lab)[1] == showing

        lab.write("other.ipynb", LEAVES_A_TRACE)
        site = lab.page.evaluate("location.origin")
        lab.page.goto(f"{site}/lab/tree/other.ipynb?nimLecture=other.ipynb")
        lab.page.wait_for_function("window.jupyterapp")
        lab.wait_for("other.ipynb")
        expect(lab.page.locator("body")).not_to_have_attribute("data-jp-deck-mode", "presenting")
        lab.wait_until_idle()
        assert not (folder / "it-ran").exists()

        lab.page.goto(site)
        wait_for_the_deck(lab, 0)

    with start("lab", folder) as lab:  # the lecture ended with the deck still on
        lab.wait_for("05-subtraction-games.ipynb")
        expect(lab.page.locator("body")).not_to_have_attribute("data-jp-deck-mode", "presenting")
        expect(lab.page.locator("#jp-menu-panel")).to_be_visible()
        lab.page.goto(f"{lab.page.evaluate('location.origin')}/lab/tree/{THE_HOUR.file}")
        lab.page.wait_for_function("window.jupyterapp")
        lab.wait_for(THE_HOUR.file)
        count = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute"
        reply = lab.page.evaluate(f"async () => (await {count}({{code: '1'}}).done).content")
        assert reply["execution_count"] == 1

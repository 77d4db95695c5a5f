"""Rows for the site, built afresh and served from this machine: the book, and JupyterLite."""

import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING

from tools.benchmark.measure import REPEATS, Result, Timing, duration, row, within

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

TAPS = 9
_FIRST = "00-start-here"
_WIDGETS = {
    "Nim": ("03-the-winning-move", ["[data-key^=cut]"], "new"),
    "Heap editor": ("03-the-winning-move", ['[data-key="more:0"]'], "undo"),
    "Stepper": ("05-subtraction-games", [".nim-control-five"], "restart"),
    "A sum of three games": ("06-sprague-grundy", ['[data-key^="2/"]'], "new"),
    "Queen": ("08-wythoffs-game", ["[data-key]"], "new"),
    "Kayles": ("11-take-and-break", ['[data-key="pin:1:2"]', '[data-key="pin:1:3"]'], "new"),
    "Hackenbush": ("12-hackenbush", ["[data-key]"], "new"),
    "Domineering": ("13-surreal-numbers", ["[data-key]"], "new"),
}
"""For each: its page, the taps of one move, and the control that takes the move back."""

_REPLY_DUE = '[data-then]:not([data-then=""])'
_TAP_TO_REPAINT = """target => new Promise(resolve => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve((performance.now() - start) / 1000);
        requestAnimationFrame(() => channel.port2.postMessage(null));
    });
    const stage = target.closest(".nim-widget").querySelector(".nim-stage");
    observer.observe(stage, { childList: true, subtree: true });
    const start = performance.now();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""

_BARE_PYODIDE = """url => new Promise(resolve => {
    const code = `import { loadPyodide } from "${url}pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const start = performance.now();
    new Worker(script, { type: "module" }).onmessage = () =>
        resolve((performance.now() - start) / 1000);
})"""


@cache
def _built() -> TemporaryDirectory[str]:
    scratch = TemporaryDirectory()
    command = [sys.executable, "-m", "tools.book", "--complete", "--out", scratch.name]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return scratch


def _unable(work: str) -> Result | None:
    from tools.book.__main__ import pyodide
    from tools.lab import NO_CHROMIUM, find_chromium

    try:
        pyodide()
    except ValueError as error:
        return Result(work, f"The live parts cannot be built. {error}", "", "", False)
    return None if find_chromium() else Result(work, NO_CHROMIUM, "", "", False)


def _megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def _read(page: "Page", address: str) -> None:
    page.goto(address)
    page.wait_for_selector(".nim-stage")
    page.evaluate("window.MathJax?.startup.promise")


def _tap(target: "Locator") -> float:
    target.scroll_into_view_if_needed()
    target.page.wait_for_timeout(60)
    seconds: float = target.evaluate(_TAP_TO_REPAINT)
    return seconds


@row("book")
def book() -> Iterator[Result]:
    if unable := _unable("The book"):
        yield unable
        return
    from tools.book.__main__ import pyodide
    from tools.visitor import launch, newcomer, serve

    with serve(Path(_built().name)) as site, serve(pyodide()) as npm, launch() as browser:
        bare, first = [], []
        for _ in range(5):
            with newcomer(browser, phone=True) as context:
                (page := context.new_page()).goto(f"{npm.url}package.json")
                bare.append(page.evaluate(_BARE_PYODIDE, npm.url))
            with newcomer(browser, phone=True) as context:
                site.sent = 0
                _read(page := context.new_page(), f"{site.url}{_FIRST}.html")
                read, site.sent = site.sent, 0
                first.append(_tap(page.locator("[data-key]").first))
        yield Result("Reading lesson 00", _megabytes(read), "", "", True)
        yield Result("The first tap fetches", _megabytes(site.sent), "", "8 MB", site.sent <= 8e6)
        ratio = median(first) / median(bare)
        measured = f"{duration(median(first))} ({ratio:.1f}× the time)"
        baseline = f"bare Pyodide: {duration(median(bare))}"
        yield Result("The first move", measured, baseline, "1.5× the time", ratio <= 1.5)

        for name, (lesson, parts, back) in _WIDGETS.items():
            with newcomer(browser, phone=True) as context:
                _read(page := context.new_page(), f"{site.url}{lesson}.html")
                widget = page.locator(".nim-widget", has=page.locator(parts[0])).first
                undo = widget.locator(f".nim-control-{back}").element_handle()
                times = []
                for _ in range(1 + TAPS):
                    times.append([_tap(widget.locator(part).first) for part in parts][-1])
                    page.wait_for_selector(_REPLY_DUE, state="detached")
                    undo.evaluate(_TAP_TO_REPAINT)
            yield within(f"A later tap: {name}", Timing(median(times[1:]), None), seconds=0.1)


@row("lite")
def lite() -> Iterator[Result]:
    if unable := _unable("JupyterLite"):
        yield unable
        return
    from tools.lite.driver import Lite
    from tools.visitor import launch, newcomer, serve

    folder = Path(_built().name)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    yield Result("The whole site", _megabytes(size), "", "", True)
    with serve(folder) as site, launch() as browser:
        visits: dict[str, list[tuple[float, float, int]]] = {"first": [], "second": []}
        for _ in range(REPEATS):
            with newcomer(browser) as context:
                for figures in visits.values():
                    site.sent, start = 0, perf_counter()
                    lab = Lite(context.new_page(), site.url)
                    lab.visit(f"{_FIRST}.ipynb")
                    shown = perf_counter() - start
                    lab.wait_for(f"{_FIRST}.ipynb")
                    lab.run(lab.find("play(")).locator(".nim-stage").wait_for()
                    figures.append((shown, perf_counter() - start, site.sent))
                    lab.wait_until_saved()
                    lab.page.close()
        for visit, figures in visits.items():
            shown, live, sent = map(median, zip(*figures))
            measured = f"{duration(shown)} to read, {duration(live)} to play; {_megabytes(sent)}"
            yield Result(f"Lesson 00, on a {visit} visit", measured, "", "", True)

"""Rows for the site, built afresh and served from this machine: the book, and JupyterLite."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TYPE_CHECKING

from tools.benchmark.measure import REPEATS, Result, Timing, duration, row, within
from tools.benchmark.visiting import (
    TAP_TO_REPAINT,
    built,
    cannot_run,
    megabytes,
    open_page,
    tap,
    until_python_answers,
)

if TYPE_CHECKING:
    from playwright.sync_api import Browser

    from tools.visitor import Site

TAPS = 9
_FIRST = "00-start-here"
_FIRST_PAGES = {"The front page": "index.html", "Lesson 00": f"{_FIRST}.html"}
_SETTLE = 4000  # milliseconds, in which an idle page starts Python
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
_BARE_PYODIDE = """url => new Promise(resolve => {
    const code = `import { loadPyodide } from "${url}pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const start = performance.now();
    new Worker(script, { type: "module" }).onmessage = () =>
        resolve((performance.now() - start) / 1000);
})"""


def _first_taps(browser: "Browser", site: "Site") -> Iterator[Result]:
    """These visitors save data, so nothing is fetched ahead. Others find Python waiting."""
    from tools.book.__main__ import pyodide
    from tools.visitor import newcomer, serve

    for name, address in _FIRST_PAGES.items():
        bare, own, started = [], [], []
        for _ in range(REPEATS):
            with serve(pyodide()) as npm, newcomer(browser, phone=True) as context:
                (page := context.new_page()).goto(f"{npm.url}package.json")
                bare.append(page.evaluate(_BARE_PYODIDE, npm.url))
            with newcomer(browser, phone=True, saves_data=True) as context:
                site.sent = 0
                open_page(page := context.new_page(), site.url + address)
                read, site.sent = site.sent, 0
                own.append(tap(page.locator("[data-key]").first))
                started.append(own[-1] + until_python_answers(page))
        yield Result(f"{name}: reading it fetches", megabytes(read), "", "", True)
        size = megabytes(site.sent)
        yield Result(f"{name}: the first tap fetches", size, "", "8 MB", site.sent <= 8e6)
        yield within(f"{name}: your first move shows", Timing(median(own), None), seconds=0.1)
        ratio = median(started) / median(bare)
        measured = f"{duration(median(started))} ({ratio:.1f}× the time)"
        baseline = f"bare Pyodide: {duration(median(bare))}"
        yield Result(f"{name}: Python answers", measured, baseline, "1.5× the time", ratio <= 1.5)


@row("book")
def book() -> Iterator[Result]:
    if unable := cannot_run("The book"):
        yield unable
        return
    from tools.visitor import launch, newcomer, serve

    with serve(Path(built().name)) as site, launch() as browser:
        yield from _first_taps(browser, site)
        for name, (lesson, parts, back) in _WIDGETS.items():
            with newcomer(browser, phone=True) as context:
                open_page(page := context.new_page(), f"{site.url}{lesson}.html")
                page.wait_for_timeout(_SETTLE)
                widget = page.locator(".nim-widget", has=page.locator(parts[0])).first
                undo = widget.locator(f".nim-control-{back}").element_handle()
                times = []
                for _ in range(1 + TAPS):
                    times.append([tap(widget.locator(part).first) for part in parts][-1])
                    page.wait_for_selector(_REPLY_DUE, state="detached")
                    undo.evaluate(TAP_TO_REPAINT)
            yield within(f"A later tap: {name}", Timing(median(times[1:]), None), seconds=0.1)


@row("lite")
def lite() -> Iterator[Result]:
    if unable := cannot_run("JupyterLite"):
        yield unable
        return
    from tools.lite.driver import Lite
    from tools.visitor import launch, newcomer, serve

    folder = Path(built().name)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    yield Result("The whole site", megabytes(size), "", "", True)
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
            measured = f"{duration(shown)} to read, {duration(live)} to play; {megabytes(sent)}"
            yield Result(f"Lesson 00, on a {visit} visit", measured, "", "", True)

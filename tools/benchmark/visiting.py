"""What the site's rows share: one fresh build, and the timing of a tap in a real browser."""

import subprocess
import sys
from functools import cache
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING

from tools.benchmark.measure import Result

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page


CLICK_TO_REPAINT = """(target, watched, isDone) => new Promise(resolve => {
    const observer = new MutationObserver(() => {
        if (!isDone()) return;
        observer.disconnect();
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve((performance.now() - start) / 1000);
        requestAnimationFrame(() => channel.port2.postMessage(null));
    });
    observer.observe(watched, { childList: true, subtree: true });
    const start = performance.now();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""
TAP_TO_REPAINT = f"""target => {{
    const stage = target.closest(".nim-widget").querySelector(".nim-stage");
    return ({CLICK_TO_REPAINT})(target, stage, () => true);
}}"""


@cache
def built() -> TemporaryDirectory[str]:
    scratch = TemporaryDirectory()
    command = [sys.executable, "-m", "tools.book", "--complete", "--out", scratch.name]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return scratch


def cannot_run(work: str) -> Result | None:
    from tools.book.__main__ import pyodide
    from tools.lab import NO_CHROMIUM, find_chromium

    try:
        pyodide()
    except ValueError as error:
        return Result(work, f"The live parts cannot be built. {error}", "", "", False)
    return None if find_chromium() else Result(work, NO_CHROMIUM, "", "", False)


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def open_page(page: "Page", address: str) -> None:
    page.goto(address)
    page.wait_for_selector(".nim-stage")
    page.evaluate("window.MathJax?.startup.promise")


def tap(target: "Locator") -> float:
    target.scroll_into_view_if_needed()
    target.page.wait_for_timeout(60)
    seconds: float = target.evaluate(TAP_TO_REPAINT)
    return seconds


def until_python_answers(page: "Page") -> float:
    """The notice about Python is shown from the first tap until Python has dealt with it."""
    start = perf_counter()
    page.wait_for_function("document.querySelector('.nim-progress-notice').hidden", polling=10)
    return perf_counter() - start

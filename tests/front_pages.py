"""A visitor to the site's front page and its page of games."""

from contextlib import contextmanager

from learner import ROOT
from playwright.sync_api import expect

from tools.visitor import newcomer

FIRST_SCREEN = {"width": 390, "height": 664}
"""What a phone's browser leaves for the page, between its own bars."""
SMALL_PHONE = {"width": 320, "height": 568}


@contextmanager
def visitor(chromium):
    """A page on a phone. Any error in its scripts fails the test."""
    permissions = ["clipboard-read", "clipboard-write"]
    with newcomer(chromium, phone=True, viewport=FIRST_SCREEN, permissions=permissions) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors


def tap(page, key):
    expect(page.locator(".nim-stage[data-fresh]")).to_have_count(0)
    page.locator(f'[data-key="{key}"]').tap()


def heaps(page):
    """The sizes of the three heaps, counted from the stones that can be taken."""
    keys = page.locator("[data-key^=cut]").evaluate_all("all => all.map(e => e.dataset.key)")
    return tuple(sum(key.startswith(f"cut:{heap}:") for key in keys) for heap in range(3))


def faults(page):
    """What axe finds wrong with the page, in either theme."""
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    found = []
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        page.wait_for_function("document.getAnimations().length == 0")
        found += page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found]

"""The front page, tapped in real Chromium on a phone's screen."""

import pytest
from front_pages import SMALL_PHONE, faults, heaps, tap, visitor
from playwright.sync_api import expect
from reader import TWO, Reader

from nimlib import Nim
from nimlib.course.manifest import ENTRIES, LESSONS, THE_HOUR


@pytest.fixture
def page(site, chromium):
    with visitor(chromium) as opened:
        yield opened


def play_out(page, choose):
    """Play the game to its end. `choose(heaps)` gives the heap to move in, and what to leave."""
    while any(position := heaps(page)):
        tap(page, "cut:{}:{}".format(*choose(position)))
        expect(page.locator("[data-key^=cut]")).not_to_have_count(sum(position))
        expect(page.locator("[data-then=reply]")).to_have_count(0, timeout=90_000)


def test_the_game_is_won_or_lost_on_the_first_screen_and_leads_into_the_hour(site, page):
    page.goto(site.url)
    expect(page.locator(".nim-widget")).to_be_in_viewport(ratio=1)
    expect(page.locator(".front-resume")).to_be_hidden()
    ending = page.locator(".front-ending")
    expect(ending).to_be_hidden()

    play_out(page, lambda position: Nim().winning_cuts(position)[0])
    expect(ending.locator("p:visible")).to_contain_text("Well played")
    expect(ending).to_be_in_viewport(ratio=1)
    assert faults(page) == []

    page.get_by_role("button", name="New game").tap()
    expect(ending).to_be_hidden()
    play_out(page, lambda position: (position.index(max(position)), 0))
    expect(ending.locator("p:visible")).to_contain_text("It knows a secret")
    expect(page.locator(".front-hero a.nim-primary:visible")).to_have_count(1)
    ending.get_by_role("link").tap()
    page.wait_for_url(f"**/{THE_HOUR.stem}.html")


def test_python_is_fetched_unasked_and_a_whole_move_shows_before_it_arrives(site, page):
    held = []
    page.context.route("**/wasm-*.bin", lambda route: held.append(route))
    with page.expect_request("**/wasm-*.bin"):
        page.goto(site.url)
    tap(page, "cut:2:1")
    expect(page.locator(".nim-board svg")).to_have_attribute("aria-label", "Heaps of 3, 4 and 1")
    expect(page.locator(".nim-progress-notice")).to_contain_text("Python")
    held[0].continue_()
    expect(page.locator("[data-key^=cut]")).to_have_count(6, timeout=90_000)
    assert heaps(page) == (3, 2, 1)


def test_a_returning_reader_sees_where_they_left_off(site, page):
    reader = Reader(page.context, site)
    reader.check("xor-by-hand", "22", "Correct")
    reader.wait_until_stored("correct")
    heading = reader.page.locator("article section > h2").nth(2)
    anchor = heading.evaluate("heading => (heading.scrollIntoView(), heading.parentNode.id)")
    reader.page.wait_for_function("id => JSON.stringify(localStorage).includes(id)", arg=anchor)
    reader.page.close()

    page.goto(site.url)
    expect(page.locator(".front-solved:visible")).to_have_text(["✓ 1 solved"])
    expect(page.locator(f'[data-lesson="{TWO}"]')).to_contain_text("1 solved")
    expect(page.locator(".nim-widget")).to_be_in_viewport(ratio=1)
    expect(page.locator(".front-resume")).to_contain_text("The nim-sum")
    assert faults(page) == []
    page.locator(".front-resume").tap()
    page.wait_for_url(f"**/{TWO}.html#*")
    expect(page.locator(f'[id="{anchor}"] > h2')).to_be_in_viewport()


def test_every_page_has_a_link_and_every_lesson_a_picture(site, page):
    page.goto(site.url)
    links = page.locator("main a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert {f"{entry.stem}.html" for entry in ENTRIES} <= set(links)
    expect(page.locator("[data-lesson]:has(svg)")).to_have_count(len(LESSONS))
    assert (site.folder / "index.html").stat().st_size < 150_000
    page.set_viewport_size(SMALL_PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]

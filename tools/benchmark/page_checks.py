"""Rows for the exercises that are answered in a lesson's page."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nimlib import exercise
from nimlib.checking.source import standalone
from tools.benchmark.measure import Result, Timing, duration, expect, row, within
from tools.benchmark.visiting import (
    CLICK_TO_REPAINT,
    built,
    cannot_run,
    megabytes,
    open_page,
    tap,
    until_python_answers,
)

if TYPE_CHECKING:
    from playwright.sync_api import Page


_EXERCISES = {
    "02-the-nim-sum": ("xor-by-hand", "nim-sum"),
    "12-hackenbush": ("scarecrow", "blue-red-tree"),
    "19-pairing-and-matching": ("cram-by-hand", "knight-losses"),
}
"""For each lesson, a typed answer and a function."""
_CHECK_TO_VERDICT = f"""target => {{
    const feedback = target.closest(".nim-exercise").querySelector(".nim-feedback");
    return ({CLICK_TO_REPAINT})(target, feedback, () => feedback.querySelector(".nim-panel"));
}}"""


def _check(page: "Page", name: str, answer: str, verdict: str = "") -> float:
    box = page.locator(f"#answer-{name}")
    box.scroll_into_view_if_needed()
    box.get_by_role("textbox").fill(answer)
    page.wait_for_timeout(200)
    seconds: float = box.get_by_role("button", name="Check").evaluate(_CHECK_TO_VERDICT)
    expect(verdict in box.get_by_role("status").inner_text(), True)
    return seconds


@row("page-checks")
def page_checks() -> Iterator[Result]:
    if unable := cannot_run("Exercises in the page"):
        yield unable
        return
    from tools.visitor import launch, newcomer, serve

    with serve(Path(built().name)) as site, launch() as browser:
        for lesson, (puzzle_name, program_name) in _EXERCISES.items():
            puzzle: Any = exercise(puzzle_name)
            program: Any = exercise(program_name)
            code = standalone(program.model, plain=True)
            code += f'\nexercise("{program_name}").check({program.model.__name__})'
            with newcomer(browser, phone=True, saves_data=True) as context:
                open_page(page := context.new_page(), f"{site.url}{lesson}.html")
                tap(page.locator("[data-key]").first)
                until_python_answers(page)
                site.sent = 0
                first = _check(page, puzzle_name, repr(puzzle.model), "Correct")
                typed = [_check(page, puzzle_name, str(n), "Not yet") for n in range(100, 105)]
                typed += [_check(page, puzzle_name, repr(puzzle.model)) for _ in range(4)]
                function = _check(page, program_name, code, "Correct")
            work, size = f"Lesson {lesson[:2]}", megabytes(site.sent)
            yield Result(f"{work}: the first checks fetch", size, "", "2 MB", site.sent <= 2e6)
            yield Result(f"{work}: a check before Python is ready", duration(first), "", "", True)
            yield within(f"{work}: the slowest typed verdict", Timing(max(typed), None), 0.1)
            yield Result(f"{work}: checking {program_name}", duration(function), "", "", True)

"""Gives each lesson's page its script."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from nimlib.course.manifest import Entry
from tools.book.live.bundle import PAGE, Bundle


def add_to(app: Sphinx, entries: list[Entry], live: Bundle, lite: Path) -> None:
    """`lite` is JupyterLite, whose copies of the lessons hold the reader's work."""
    script = live.folder.add_script(PAGE / "lesson.js")
    lessons = {entry.stem for entry in entries}

    def add_script(app: Sphinx, name: str, *_: Any) -> None:
        if name in lessons:
            app.add_js_file(script, loading_method="defer")

    app.connect("html-page-context", add_script)

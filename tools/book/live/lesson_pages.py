"""Gives each lesson's page its script, and the files that the script may fetch."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from nimlib.course.manifest import Entry
from nimlib.study.lesson import Lesson
from tools.book.live.bundle import PAGE, Bundle
from tools.book.live.scripts import packed


def add_to(app: Sphinx, entries: list[Entry], live: Bundle, lite: Path) -> None:
    """`lite` is JupyterLite. A page keeps the reader's work in a copy of the lesson from there."""
    folder = live.folder
    for entry in entries:
        lesson = Lesson((lite / "files" / entry.file).read_bytes())
        folder.add_shared(f"{entry.file}.bin", packed(lesson.data), edition=lesson.edition)
    folder.add_shared("editor.js", folder.bundled(PAGE / "editor.js", "esm"))
    script = folder.add_script(PAGE / "lesson.js")
    lessons = {entry.stem: entry for entry in entries}

    def add_script(app: Sphinx, name: str, *_: Any) -> None:
        if name in lessons:
            about: dict[str, Any] = {"data-lesson": name, "data-title": lessons[name].label()}
            app.add_js_file(script, loading_method="defer", **about)

    def add_service_worker(app: Sphinx, _: object) -> None:
        """It can serve only the folder that it's in."""
        name = "service-worker.js"
        (app.outdir / name).write_bytes((PAGE / name).read_bytes())

    app.connect("html-page-context", add_script)
    app.connect("build-finished", add_service_worker)

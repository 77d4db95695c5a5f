"""A Sphinx extension for the site's front page, and its page of games."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, cast

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.jinja2glue import BuiltinTemplateLoader, SphinxFileSystemLoader

from nimlib.course.manifest import Entry
from nimlib.views.palette import classes
from tools.book.front import home, play
from tools.book.live.bundle import Bundle

HERE = Path(__file__).parent
_PAGES = {"index": "home", "play": "play"}
"""The name that each page's script and style sheet have in the folder page/."""


def contents(entries: list[Entry]) -> str:
    """The text of index.md. Sphinx learns the order of the pages from it, but nobody sees it."""
    text = "# A course on Nim\n"
    for part, in_part in groupby(entries, lambda entry: entry.part):
        pages = "\n".join(entry.stem for entry in in_part)
        text += f'\n```{{toctree}}\n:caption: "{part.title}"\n:hidden:\n\n{pages}\n```\n'
    return text


def widgets(entries: list[Entry]) -> dict[str, str]:
    """The code of each widget that the build should draw for these pages, by name."""
    return {home.WIDGET: home.CODE, **play.widgets(entries)}


def add_to(app: Sphinx, entries: list[Entry], live: Bundle | None) -> None:
    """Add the two pages to a book of these lessons. A plain book has no `live` parts."""
    templates = cast(BuiltinTemplateLoader, cast(StandaloneHTMLBuilder, app.builder).templates)
    templates.loaders.append(SphinxFileSystemLoader(HERE / "templates"))
    scripts = {}
    for page, name in _PAGES.items():
        (app.srcdir / "_static" / f"{name}.css").write_text(_style(name), encoding="utf-8")
        if live:
            scripts[page] = live.folder.add_script(HERE / "page" / f"{name}.js")
    play_context = play.context(entries, live)  # now, since it adds a file for Sphinx to copy

    def add_play_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
        yield "play", play_context, "play.html"

    def fill_page(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: Any) -> str | None:
        if page not in _PAGES:
            return None
        app.add_css_file(f"{_PAGES[page]}.css", priority=900)
        if live:
            app.add_js_file(scripts[page], loading_method="defer")
        if page == "index":
            context.update(home.context(entries, app.srcdir, live))
        return f"{_PAGES[page]}.html"

    app.connect("html-collect-pages", add_play_page)
    app.connect("html-page-context", fill_page, priority=400)  # the theme reads the description


def _style(name: str) -> str:
    sheets = HERE / "page" / "cards.css", HERE / "page" / f"{name}.css"
    return classes(".front-picture") + "".join(
        sheet.read_text(encoding="utf-8") for sheet in sheets
    )

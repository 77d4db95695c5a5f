"""The site's Sphinx theme. Every page extends base.html, and styles/tokens.css names the design."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from nimlib.course.manifest import THE_HOUR, Entry
from tools.book.addresses import Addresses
from tools.book.theme import previews
from tools.book.theme.toolbar import tools_for

_SITE_DESCRIPTION = (
    "Play Nim, find the strategy that always wins, and follow it into the theory of games. "
    "A course that you learn by playing."
)
_LESSON_SCRIPTS = "fitting.js", "printing.js", "sections.js"
_UNUSED_SHEETS = "_static/pygments.css", "_static/mystnb."
_SEARCH_SCRIPTS = (
    "_static/documentation_options.js",
    "_static/doctools.js",
    "_static/sphinx_highlight.js",
)


def add_to(app: Sphinx, entries: list[Entry], addresses: Addresses, packages: Path | None) -> None:
    """Give the templates what they need. A plain book has no `packages`, which is node_modules."""
    lessons = {entry.stem: entry for entry in entries}
    static = Path(app.srcdir, "_static")
    previews.write(static, app.config.html_title, entries, packages)

    def add_context(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
        entry = lessons.get(name)
        context["addresses"] = addresses
        context["mathjax"] = app.config.mathjax_path
        context["preview"] = f"_static/{previews.file_name(entry)}"
        context.setdefault("description", _describe(entry) if entry else _SITE_DESCRIPTION)
        if entry:
            for script in _LESSON_SCRIPTS:
                app.add_js_file(script, loading_method="defer", priority=400)
            context["lesson"] = entry
            context["body"] = _without_empty_headers(context["body"])
            context["is_live"] = packages is not None
            context["tools"] = tools_for(entry, Path(app.srcdir), addresses, packages is not None)
            context["tools_come_last"] = entry == THE_HOUR  # its readers need no notebook
        _leave_out(context, "css_files", _UNUSED_SHEETS)
        if name != "search":
            _leave_out(context, "script_files", _SEARCH_SCRIPTS)

    app.connect("html-page-context", add_context, priority=900)  # after a page's own extension


def _describe(entry: Entry) -> str:
    """A lesson is described by its question, because its summary may give an answer away."""
    if not entry.question:
        return f"{entry.summary}. From a course on Nim and other games."
    return f"{entry.question} Find out by playing, in a course on Nim and other games."


def _without_empty_headers(html: str) -> str:
    """A screen reader would announce the blank corner of a table from pandas as a header."""
    return re.sub(r"<th( [^>]*)?></th>", r"<td\1></td>", html)


def _leave_out(context: dict[str, Any], kind: str, beginnings: tuple[str, ...]) -> None:
    """Sphinx and myst-nb add their style sheets and scripts to every page of every theme."""
    context[kind] = [
        file for file in context[kind] if not str(file.filename).startswith(beginnings)
    ]


def setup(app: Sphinx) -> None:
    app.add_html_theme("nim", str(Path(__file__).parent))
    app.add_js_file("contents.js", loading_method="defer", priority=400)

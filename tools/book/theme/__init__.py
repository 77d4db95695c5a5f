"""The site's Sphinx theme. Every page extends base.html, and styles/tokens.css names the design."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from nimlib.views.palette import classes, variables
from tools.book.live import bundle
from tools.book.theme.fonts import copy_fonts

HERE = Path(__file__).parent
_SHEETS = "tokens", "elements", "frame"


def write_style(static: Path, packages: Path | None) -> None:
    """Write the site's one style sheet. Without npm's `packages` it uses the device's fonts."""
    fonts = copy_fonts(packages, static) if packages else ""
    colours = f":root{{{variables(dark=False)}}}[data-theme=dark]{{{variables(dark=True)}}}\n"
    sheets = [
        *(HERE / "styles" / f"{name}.css" for name in _SHEETS),
        bundle.PACKAGE / "widgets" / "surface.css",
        *sorted(bundle.PAGE.glob("*.css")),
        HERE.parent / "book.css", HERE.parent / "phone.css", HERE.parent / "print.css",
    ]
    rules = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    style = fonts + colours + classes(".nim-stage") + rules
    (static / "book.css").write_text(style, encoding="utf-8")


def _has_play(app: Sphinx, name: str, template: str, context: dict[str, Any], page: Any) -> None:
    context["has_play"] = any((HERE.parent / "front").rglob("play.html"))
    context.setdefault("description", "")


def setup(app: Sphinx) -> None:
    app.add_html_theme("nim", str(HERE))
    app.add_js_file("contents.js", loading_method="defer")
    app.connect("html-page-context", _has_play)

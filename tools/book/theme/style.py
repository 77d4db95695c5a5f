"""The site's one style sheet, put together from the theme's, the widgets' and the live pages'."""

from pathlib import Path

from nimlib.views.palette import classes, variables
from tools.book.live import bundle
from tools.book.theme.fonts import copy_fonts

_STYLES = Path(__file__).with_name("styles")
_SHEETS = "tokens", "elements", "frame", "lesson", "cells", "fitting", "search"


def write_style(static: Path, packages: Path | None) -> None:
    """Without `packages`, which is node_modules, the site uses the reader's own fonts."""
    fonts = copy_fonts(packages, static) if packages else ""
    colours = f":root{{{variables(dark=False)}}}[data-theme=dark]{{{variables(dark=True)}}}\n"
    sheets = [
        *(_STYLES / f"{name}.css" for name in _SHEETS),
        bundle.PACKAGE / "widgets" / "surface.css",
        *sorted(bundle.PAGE.glob("*.css")),
        _STYLES / "print.css",
    ]
    rules = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    style = fonts + colours + classes(".nim-stage") + rules
    (static / "book.css").write_text(style, encoding="utf-8")

"""A Sphinx extension that fits the theme's pages, and its search, to a phone."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config


def _configure(app: Sphinx, config: Config) -> None:
    files = (Path(__file__).with_name(name) for name in ("phone.css", "theme.js", "search.js"))
    config.html_static_path = [*config.html_static_path, *map(str, files)]
    config.html_theme_options |= {
        "use_fullscreen_button": False,
        "back_to_top_button": False,  # it floats over the text and the boards
    }


def setup(app: Sphinx) -> None:
    app.setup_extension("tools.book.formulas")
    app.setup_extension("tools.book.search")
    app.connect("config-inited", _configure)
    app.add_css_file("phone.css", priority=900)  # after book.css
    app.add_js_file("theme.js", loading_method="defer")

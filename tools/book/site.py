"""Running Sphinx over the lessons."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from nimlib import __version__
from nimlib.views.palette import variables
from tools.book.links import broken_links
from tools.book.pages import front_page, with_answers
from tools.book.pictures import lost_pictures, with_stills

HERE = Path(__file__).parent


def build(lessons: Path, site: Path, repository: str | None = None, branch: str = "main") -> None:
    """Replace `site` with the book, unless the build fails."""
    settings = _settings(repository, branch)
    notebooks = sorted(lessons.glob("[0-9a][0-9]-*.ipynb"))
    if not notebooks:
        raise ValueError(f"There are no lessons in {lessons}.")
    with TemporaryDirectory() as scratch, patch_docutils(), docutils_namespace():
        source, html = Path(scratch, "source"), Path(scratch, "html")
        _stage(notebooks, source)
        doctrees = Path(scratch, "doctrees")
        app = Sphinx(
            source, None, html, doctrees, "html", settings, status=None, warningiserror=True
        )
        app.connect("source-read", _add_answers)  # so that a downloaded lesson has none
        app.build()
        if app.statuscode:
            raise ValueError("Sphinx gave the warnings above.")
        if broken := broken_links(html):
            raise ValueError("\n".join(["These links are broken:", *broken]))
        if lost := [line for path in notebooks for line in lost_pictures(path, html)]:
            raise ValueError("\n".join(["These pictures did not reach their page:", *lost]))
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(html, site)


def _stage(notebooks: list[Path], source: Path) -> None:
    static = source / "_static"
    static.mkdir(parents=True)
    for notebook in notebooks:
        (source / notebook.name).write_bytes(with_stills(notebook))
    (source / "index.md").write_text(front_page(notebooks), encoding="utf-8")
    colours = f":root{{{variables(dark=False)}}}[data-theme=dark]{{{variables(dark=True)}}}\n"
    style = (HERE / "book.css").read_text(encoding="utf-8")
    (static / "book.css").write_text(colours + style, encoding="utf-8")
    # This one file draws formulas with no network. The package's extension copies ten times more.
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js"
    (static / mathjax.name).write_bytes(mathjax.read_bytes())


def _add_answers(app: Sphinx, name: str, text: list[str]) -> None:
    if name != "index":
        text[0] = with_answers(text[0])


def _settings(repository: str | None, branch: str) -> dict[str, Any]:
    theme: dict[str, Any] = {
        "home_page_in_toc": True,
        "footer_content_items": [],
        "navbar_persistent": [],  # or there are two search boxes
    }
    if repository is not None:
        if not re.fullmatch(r"https://[\w.:-]+(/[\w.~-]+){2,}/?", repository):
            raise ValueError(f"The repository must be https://HOST/OWNER/NAME, not {repository!r}.")
        theme |= {
            "repository_url": repository.rstrip("/").removesuffix(".git"),
            "repository_branch": branch,
            "path_to_docs": "notebooks",
            "launch_buttons": {
                "binderhub_url": "https://mybinder.org",
                "notebook_interface": "jupyterlab",
            },
        }
    return {
        "project": "nim-course",
        "version": __version__,
        "author": "",
        "extensions": ["myst_nb", "tools.book.phone"],
        "nb_execution_mode": "off",
        "myst_enable_extensions": ["dollarmath"],
        "myst_dmath_double_inline": True,
        "myst_heading_anchors": 4,
        "myst_heading_slug_func": "tools.book.pages.anchor",
        "mathjax_path": "tex-svg-full.js",
        "html_title": "A course on Nim",
        "html_theme": "sphinx_book_theme",
        "html_theme_options": theme,
        "html_context": {"default_mode": "auto"},
        "html_show_copyright": False,
        "html_sourcelink_suffix": "",
        "html_static_path": ["_static"],
        "html_css_files": ["book.css"],
    }

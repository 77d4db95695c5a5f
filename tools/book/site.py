"""Running Sphinx over the lessons."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from nimlib import __version__
from nimlib.course.manifest import BY_FILE, found_in
from tools.book import front, theme
from tools.book.addresses import Addresses
from tools.book.folding import folded
from tools.book.links import broken_links
from tools.book.live import bundle, lesson_pages
from tools.book.pages import as_page
from tools.book.pictures import lost_pictures, with_stills
from tools.book.theme.style import write_style


class LiveParts(NamedTuple):
    pyodide: Path
    """The npm package."""
    lite: Path
    """JupyterLite, built from the same lessons."""


def build(
    lessons: Path,
    site: Path,
    repository: str | None = None,
    branch: str = "main",
    live: LiveParts | None = None,
    *,
    url: str | None = None,
) -> None:
    """Replace `site` with the book, unless the build fails. Without `live` it is a plain one.

    `url` is where the site will be served, which the previews of shared links need to know.
    """
    addresses = Addresses.checked(repository, branch, url)
    packages = live.pyodide.parent if live else None
    entries = found_in(lessons)
    notebooks = [lessons / entry.file for entry in entries]
    if not notebooks:
        raise ValueError(f"There are no lessons in {lessons}.")
    if site.exists() and any(site.iterdir()) and not (site / "searchindex.js").exists():
        raise ValueError(f"{site} holds something other than a book. Choose an empty folder.")
    with TemporaryDirectory() as scratch, patch_docutils(), docutils_namespace():
        source, html = Path(scratch, "source"), Path(scratch, "html")
        _stage(notebooks, source)
        write_style(source / "_static", packages)
        pages = {path.stem: json.loads((source / path.name).read_bytes()) for path in notebooks}
        made = None
        if live:
            made = bundle.build(pages, source / "_static", live.pyodide, front.widgets(entries))
        widgets = made.widgets if made else None
        pages = {name: folded(as_page(name, page, widgets)) for name, page in pages.items()}

        def read(app: Sphinx, name: str, text: list[str]) -> None:
            """The staged file is left as the original, for a reader to download."""
            text[0] = json.dumps(pages[name]) if name in pages else text[0]

        doctrees = Path(scratch, "doctrees")
        app = Sphinx(
            source, None, html, doctrees, "html", _settings(), status=None, warningiserror=True
        )
        app.connect("source-read", read)
        theme.add_to(app, entries, addresses, packages)
        front.add_to(app, entries, made)
        if live and made:
            lesson_pages.add_to(app, entries, made, live.lite)
        else:
            shutil.copy(Path(__file__).with_name("predictions.js"), source / "_static")
            app.add_js_file("predictions.js", loading_method="defer")
        app.build()
        if app.statuscode:
            raise ValueError("Sphinx gave the warnings above.")
        if live:
            shutil.copytree(live.lite, html / "lite")
        if broken := broken_links(html):
            raise ValueError("\n".join(["These links are broken:", *broken]))
        if lost := [line for path in notebooks for line in lost_pictures(path, html)]:
            raise ValueError("\n".join(["These pictures did not reach their page:", *lost]))
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(html, site)


def _stage(notebooks: list[Path], source: Path) -> None:
    """Fill the folder that Sphinx reads: the notebooks, the front page and the static files."""
    static = source / "_static"
    static.mkdir(parents=True)
    for notebook in notebooks:
        (source / notebook.name).write_bytes(with_stills(notebook))
    entries = [BY_FILE[notebook.name] for notebook in notebooks]
    (source / "index.md").write_text(front.contents(entries), encoding="utf-8")
    # This one file draws formulas with no network. The package's extension copies ten times more.
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js"
    (static / mathjax.name).write_bytes(mathjax.read_bytes())


def _settings() -> dict[str, Any]:
    """What a Sphinx project would have in its conf.py."""
    return {
        "project": "nim-course",
        "version": __version__,
        "author": "",
        "extensions": ["myst_nb", "tools.book.theme", "tools.book.formulas", "tools.book.search"],
        "nb_execution_mode": "off",
        "myst_enable_extensions": ["dollarmath"],
        "myst_dmath_double_inline": True,
        "myst_heading_anchors": 4,
        "myst_heading_slug_func": "tools.book.pages.anchor",
        "mathjax_path": "tex-svg-full.js",
        "html_title": "A course on Nim",
        "html_theme": "nim",
        "html_use_index": False,
        "html_sourcelink_suffix": "",
        "html_static_path": ["_static"],
    }

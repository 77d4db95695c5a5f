"""A Sphinx extension: an index of the lessons' words alone, without their accents.

search.js treats a query in the same way, and shows the results.
"""

import re
from typing import Any
from unicodedata import normalize

from docutils import nodes  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish


class Unaccented(SearchEnglish):
    def split(self, input: str) -> list[str]:
        bare = re.sub("[\u0300-\u036f]", "", normalize("NFD", input))
        return super().split(normalize("NFC", bare).replace("ı", "i"))


def _leave_out_markup(app: Sphinx, page: nodes.document, name: str) -> None:
    """Sphinx would index TeX's commands, and run together the words of an output or a solution."""
    for node in page.findall(nodes.Element):
        output = isinstance(node, nodes.raw) and node["classes"]  # any other would gain a box
        if output or isinstance(node, nodes.math | nodes.math_block):
            node["classes"].append("no-search")


def _prepare_search_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], page: Any
) -> None:
    if name == "search":
        context["has_maths_elements"] = True  # an excerpt may have a formula
        app.add_js_file("search.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_search_language(Unaccented)
    app.connect("doctree-resolved", _leave_out_markup, priority=600)  # after formulas are broken
    app.connect("html-page-context", _prepare_search_page, priority=400)  # before MathJax is added

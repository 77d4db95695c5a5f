"""A Sphinx extension that lets a long formula break into lines, which MathJax 3 cannot do.

A formula is set as boxes within boxes: statements, their sides, and the sides' terms. The style
sheet lets a box wrap only if it is wider than the page, so the weakest joint gives way first.
"""

import re
from collections.abc import Collection, Iterator

from docutils import nodes  # type: ignore[import-untyped]
from sphinx.application import Sphinx

SPACES = {r"\quad", r"\qquad"}
RELATIONS = {"=", "<", ">", r"\le", r"\ge", r"\leq", r"\geq", r"\ne", r"\neq", r"\approx", r"\to"}
OPERATIONS = {"+", "-", r"\oplus"}
_OPENING = {"{", "(", "[", r"\{", r"\lfloor", r"\lceil", r"\langle", r"\left"}
_CLOSING = {"}", ")", "]", r"\}", r"\rfloor", r"\rceil", r"\rangle", r"\right"}
# A sign after one of these belongs to it, or decides how it is drawn.
_BINDING = {"^", "_", ",", ":", "*", r"\not", r"\dots", r"\times", r"\cdot", r"\otimes"}
_SHORT = 24  # characters of TeX, which fit any line


def split(tex: str, signs: Collection[str]) -> list[str]:
    """The formula, cut before each of these signs that joins two things outside all brackets."""
    pieces, depth, last = [""], 0, ""
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", tex, re.DOTALL):
        joins = token in SPACES or last not in _BINDING | RELATIONS | OPERATIONS
        if token in signs and last and joins and not depth:
            pieces.append("")
        pieces[-1] += token
        if token in _OPENING:
            depth += 1
        elif token in _CLOSING:
            depth -= 1
        if token.strip() not in ("", "\\", r"\,", r"\;"):
            last = token
    return pieces


def _box(kind: str, *parts: nodes.Node) -> nodes.inline:
    return nodes.inline("", "", *parts, classes=[f"nim-{kind}"])


def _statements(tex: str, style: str) -> Iterator[nodes.Node]:
    for statement in split(tex, SPACES):
        if space := re.match(r"\\(q?quad)", statement):
            yield _box(space[1], nodes.Text(" "))  # a real space vanishes at the end of a line
            statement = statement[space.end() :]
        sides = []
        before = ""
        for side in split(statement, RELATIONS):
            terms = []
            for term in split(side, OPERATIONS):
                terms.append(nodes.math("", style + before + term))
                before = "{}"  # it stands for the earlier terms, so that a sign keeps its spacing
            sides.append(_box("side", *terms))
        yield _box("statement", *sides)


def _keep_punctuation(formula: nodes.math) -> None:
    """A browser would let the comma after a formula start the next line."""
    at, after = formula.parent.index(formula), formula.next_node(descend=False, siblings=True)
    if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)”]+", after)):
        box = _box("punctuated")
        formula.parent[at : at + 2] = [box, nodes.Text(after[marks.end() :])]
        box += [formula, nodes.Text(marks[0])]


def _break_formulas(app: Sphinx, page: nodes.document, name: str) -> None:
    for formula in list(page.findall(nodes.math)):
        _keep_punctuation(formula)
    for formula in [*page.findall(nodes.math), *page.findall(nodes.math_block)]:
        tex = formula.astext().strip()
        if formula.get("number") or re.search(r"\\\\|\\(begin|tag|over|color|\w+style)\b", tex):
            continue  # its author has laid it out, or one command governs all of it
        if isinstance(formula, nodes.math_block):
            parts = _statements(tex, r"\displaystyle ")
            formula.replace_self(nodes.container("", *parts, classes=["nim-formula"]))
        elif len(tex) > _SHORT:
            formula.replace_self(list(_statements(tex, "")))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _break_formulas)

"""A figure is drawn once, as HTML with inline SVG. It is shown live, or frozen for storing.

All text from outside enters through `text` or `code`. Styles are inline, since a notebook that is
not trusted loses its style sheets.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from html import escape, unescape
from typing import Any

from nimlib.validation import brief
from nimlib.views.palette import own_style

TINTS = {"good": "29,150,85", "bad": "225,110,20", "plain": "120,135,160"}


@dataclass(frozen=True, repr=False)
class Figure:
    html: str
    text: str
    """What the figure shows, in words."""
    actions: Mapping[str, Any] = field(default_factory=dict)
    """For the id of each clickable part, what a click on it means."""

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<div class="nim-still">{as_images(self.html)}</div>'


Frame = tuple[str, Figure]
"""One step of a process: its caption, and its picture."""


def as_images(html: str) -> str:
    """The same HTML with each picture as an image, which even an untrusted notebook shows."""

    def image(match: re.Match[str]) -> str:
        opening, body = match.groups()
        body = re.sub(
            r'<g class="nim-preview".*?</g>| (?:role|data-\w+|aria-label)="[^"]*"', "", body
        )
        size = dict(re.findall(r' (width|aria-label)="([^"]*)"', opening))
        least = "".join(re.findall(r"min-width:\d+px;", opening))
        data = b64encode(f"{opening}{own_style(body)}{body}</svg>".encode()).decode()
        return (
            f'<img src="data:image/svg+xml;base64,{data}" alt="{size["aria-label"]}" '
            f'width="{size["width"]}" style="{least}max-width:100%;margin:0">'
        )

    html = re.sub(r"(<svg [^>]*>)(.*?)</svg>", image, html, flags=re.DOTALL)
    return re.sub(r'(?<=<span) role="button"(?: (?:data|aria)-\w+="[^"]*")+', "", html)


def text(words: str) -> str:
    """Words as HTML. A dollar sign is fenced off, or MathJax would read a pair as a formula."""
    return re.sub(r"[$\\]", r"<code>\g<0></code>", escape(words, quote=False))


def code(source: str) -> str:
    return f"<code>{escape(source, quote=False)}</code>"


def prose(words: str) -> str:
    """Words as HTML, with `backticks` round code."""
    pieces = words.split("`")
    return "".join(code(piece) if i % 2 else text(piece) for i, piece in enumerate(pieces))


def quoted(value: object, shown: str | None = None) -> str:
    """Any value as code for `prose`. A backtick in it is escaped, so it cannot end the code."""
    return "`" + (brief(value) if shown is None else shown).replace("`", r"\x60") + "`"


def number(value: int) -> str:
    """A number short enough for a label."""
    digits = brief(value)
    return digits if len(digits) <= 19 else f"{digits[:6]}…{value % 10**6:06}"


def count(value: int, noun: str) -> str:
    return f"{number(value)} {noun}{'' if value == 1 else 's'}"


def listing(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    """Such as "1, 2 and 4"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def paragraph(words: str, lead: str = "") -> Figure:
    """A line of text, after a `lead` in bold."""
    return _line(text(words), words, lead)


def remark(words: str, lead: str = "") -> Figure:
    """A `paragraph` with `backticks` round code."""
    return _line(prose(words), words, lead)


def _line(html: str, words: str, lead: str) -> Figure:
    bold = f"<b>{text(lead)}</b> " if lead else ""
    return Figure(f'<div style="margin:6px 0">{bold}{html}</div>', f"{lead} {words}".strip())


def listing_block(source: str) -> Figure:
    style = "margin:6px 0;padding:8px;white-space:pre-wrap;background-color:rgba(128,128,128,0.1)"
    return Figure(f'<pre style="{style}">{escape(source, quote=False)}</pre>', source)


def folded(title: str, *figures: Figure | None) -> Figure:
    """Figures that a click on the title opens. They have no words, which could not be hidden."""
    summary = f'<summary style="display:list-item;cursor:pointer">{text(title)}</summary>'
    return Figure(f'<details style="margin:3px 0">{summary}{stack(*figures).html}</details>', "")


def clickable(key: str, label: str) -> str:
    """The attributes of a part. Code knows it by its id, and a screen reader by its label."""
    return f'role="button" data-key="{escape(key)}" aria-label="{escape(label)}"'


def key_of(figure: Figure, label: str) -> str | None:
    found = re.search(f'data-key="([^"]*)" aria-label="{re.escape(escape(label))}"', figure.html)
    return unescape(found[1]) if found else None


def buttons(parts: Mapping[str, tuple[str, Any]], lead: str = "") -> Figure:
    """A button for each id, with its label and its action, after a `lead` in bold."""
    style = (
        "display:inline-block;margin:3px 6px 3px 0;padding:3px 10px;"
        "border:1px solid #8a94a6;border-radius:14px"
    )
    html = "".join(
        f'<span {clickable(key, label)} style="{style}">{text(label)}</span>'
        for key, (label, _) in parts.items()
    )
    bold = f'<b style="margin-right:4px">{text(lead)}</b> ' if lead else ""
    words = f"{lead} {'; '.join(label for label, _ in parts.values())}".strip()
    return Figure(f"<div>{bold}{html}</div>", words, {key: part[1] for key, part in parts.items()})


def marked(figure: Figure, key: str, attribute: str, value: str = "") -> Figure:
    """The figure with an attribute, which only the live surface reads, on one clickable part."""
    part = f'(<\\w+ role="button"[^<>]*?)( data-key="{re.escape(escape(key))}")'
    html = re.sub(part, lambda m: f'{m[1]} data-{attribute}="{escape(value)}"{m[2]}', figure.html)
    return replace(figure, html=html)


def stack(*figures: Figure | None, wrap: str = "{}") -> Figure:
    """The figures one below another, each inside the HTML template `wrap`."""
    shown = [figure for figure in figures if figure and figure.html]
    return Figure(
        "".join(wrap.format(figure.html) for figure in shown),
        "\n".join(figure.text for figure in shown),
        {key: action for figure in shown for key, action in figure.actions.items()},
    )


def flush(panels: Iterable[Figure], words: str) -> Figure:
    """One picture made of panels with no gap between them. It wraps where the page is narrow."""
    style = "display:inline-block;vertical-align:top;max-width:100%;line-height:0"
    row = stack(*panels, wrap=f'<div style="{style}">{{}}</div>')
    return Figure(f'<div class="nim-flush">{row.html}</div>', words)


def with_notes(picture: Figure | None, *notes: Figure | None) -> Figure:
    """For live widgets: the notes fill the room beside the picture, or go below if it is wide."""
    right = stack(stack(*notes), wrap='<div class="nim-notes">{}</div>')
    row = stack(stack(picture, wrap="<div>{}</div>"), right)
    return stack(row, wrap='<div class="nim-row">{}</div>')


def panel(tint: str, *figures: Figure | None) -> Figure:
    """A box with a coloured edge. Its words must say what the colour says."""
    inner, rgb = stack(*figures), TINTS[tint]
    style = (
        f"margin:6px 0;padding:3px 12px;border-left:4px solid rgb({rgb});"
        f"background-color:rgba({rgb},0.1);line-height:1.45"
    )
    html = f'<div class="nim-panel" style="{style}">{inner.html}</div>'
    return Figure(html, inner.text, inner.actions)


def complaint(error: Exception) -> Figure:
    words = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return panel("bad", paragraph(words, "⚠"))

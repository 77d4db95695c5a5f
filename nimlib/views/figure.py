"""Figures: pieces of HTML that also carry a description in words and a list of clickable parts.

A figure is drawn once. A widget shows it live, and a notebook stores it with its SVG turned into
images. Any text that comes from outside must go through `text` or `code`, which escape it. Styles
are written inline, because a notebook that isn't trusted loses its style sheets.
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
"""The red, green and blue of each kind of `panel`."""


@dataclass(frozen=True, repr=False)
class Figure:
    """A picture or a piece of text. A notebook displays it, and `print` gives it in words."""

    html: str
    text: str
    """What the figure shows, in words."""
    actions: Mapping[str, Any] = field(default_factory=dict)
    """Maps the id of each clickable part to what a click on it should do."""

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<div class="nim-still">{as_images(self.html)}</div>'


Frame = tuple[str, Figure]
"""A caption and a picture: one step for `step_through` to show."""


def as_images(html: str) -> str:
    """Replace each inline SVG with an `<img>`, which even an untrusted notebook will show."""

    def image(match: re.Match[str]) -> str:
        opening_tag, body = match.groups()
        # An image can't be clicked, so it needs no previews and no ids.
        body = re.sub(
            r'<g class="nim-preview".*?</g>| (?:role|data-\w+|aria-label)="[^"]*"', "", body
        )
        attributes = dict(re.findall(r' (width|aria-label)="([^"]*)"', opening_tag))
        min_width = "".join(re.findall(r"min-width:\d+px;", opening_tag))
        data = b64encode(f"{opening_tag}{own_style(body)}{body}</svg>".encode()).decode()
        return (
            f'<img src="data:image/svg+xml;base64,{data}" alt="{attributes["aria-label"]}" '
            f'width="{attributes["width"]}" style="{min_width}max-width:100%;margin:0">'
        )

    html = re.sub(r"(<svg [^>]*>)(.*?)</svg>", image, html, flags=re.DOTALL)
    # The HTML buttons stay, but a screen reader should no longer offer to press them.
    return re.sub(r'(?<=<span) role="button"(?: (?:data|aria)-\w+="[^"]*")+', "", html)


def text(words: str) -> str:
    """Escape plain text for HTML.

    Dollar signs and backslashes go inside `<code>`, so that MathJax doesn't take them for formulas.
    """
    return re.sub(r"[$\\]", r"<code>\g<0></code>", escape(words, quote=False))


def code(source: str) -> str:
    """Escape source code, and return it as an HTML `<code>` element."""
    return f"<code>{escape(source, quote=False)}</code>"


def prose(words: str) -> str:
    """Escape text for HTML, and show whatever is between backticks as code."""
    pieces = words.split("`")
    return "".join(code(piece) if i % 2 else text(piece) for i, piece in enumerate(pieces))


def quoted(value: object, shown: str | None = None) -> str:
    """Put a value in backticks, so that `prose` or `remark` will show it as code.

    `shown` is text to use instead of the value's shortened repr. Any backtick inside is escaped.
    """
    return "`" + (brief(value) if shown is None else shown).replace("`", r"\x60") + "`"


def number(value: int) -> str:
    """Write a whole number, leaving out its middle digits if it's too long for a label."""
    digits = brief(value)
    return digits if len(digits) <= 19 else f"{digits[:6]}…{value % 10**6:06}"


def count(value: int, noun: str) -> str:
    """Write a number with its noun, such as "1 stone" or "3 stones"."""
    return f"{number(value)} {noun}{'' if value == 1 else 's'}"


def listing(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    """Join items into an English list, such as "1, 2 and 4".

    A list of more than `most` items ends with, say, "and 5 more". `last` is the joining word.
    """
    words = [str(item) for item in items]
    if not words:
        return ""
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    start = ", ".join(words[:-1])
    end = words[-1]
    return f"{start} {last} {end}" if start and end else start or end


def paragraph(words: str, lead: str = "") -> Figure:
    """Make a paragraph of plain text. `lead` is an optional opening in bold."""
    return _line(text(words), words, lead)


def remark(words: str, lead: str = "") -> Figure:
    """Make a paragraph in which whatever is between backticks is shown as code."""
    return _line(prose(words), words, lead)


def _line(html: str, words: str, lead: str) -> Figure:
    bold = f"<b>{text(lead)}</b> " if lead else ""
    return Figure(f'<div style="margin:6px 0">{bold}{html}</div>', f"{lead} {words}".strip())


def listing_block(source: str) -> Figure:
    """Make a shaded block of code or program output, with its line breaks kept."""
    style = "margin:6px 0;padding:8px;white-space:pre-wrap;background-color:rgba(128,128,128,0.1)"
    return Figure(f'<pre style="{style}">{escape(source, quote=False)}</pre>', source)


def folded(title: str, *figures: Figure | None) -> Figure:
    """Hide figures until `title` is clicked.

    The result has no plain-text version, because plain text can't be hidden.
    """
    summary = f'<summary style="display:list-item;cursor:pointer">{text(title)}</summary>'
    return Figure(f'<details style="margin:3px 0">{summary}{stack(*figures).html}</details>', "")


def clickable_attributes(key: str, label: str) -> str:
    """Return the HTML attributes that make an element clickable.

    Our code identifies the element by `key`, and a screen reader announces it as `label`.
    """
    return f'role="button" data-key="{escape(key)}" aria-label="{escape(label)}"'


def key_of(figure: Figure, label: str) -> str | None:
    """Find the id of the clickable part that has this label, or None if there isn't one."""
    found = re.search(f'data-key="([^"]*)" aria-label="{re.escape(escape(label))}"', figure.html)
    return unescape(found[1]) if found else None


def buttons(parts: Mapping[str, tuple[str, Any]], lead: str = "") -> Figure:
    """Make a row of buttons. `parts` maps each button's id to its label and its action.

    `lead` is an optional heading in bold.
    """
    style = (
        "display:inline-block;margin:3px 6px 3px 0;padding:3px 10px;"
        "border:1px solid #8a94a6;border-radius:14px"
    )
    html = "".join(
        f'<span {clickable_attributes(key, label)} style="{style}">{text(label)}</span>'
        for key, (label, _) in parts.items()
    )
    bold = f'<b style="margin-right:4px">{text(lead)}</b> ' if lead else ""
    words = f"{lead} {'; '.join(label for label, _ in parts.values())}".strip()
    actions = {key: action for key, (_, action) in parts.items()}
    return Figure(f"<div>{bold}{html}</div>", words, actions)


def with_attribute(figure: Figure, key: str, attribute: str, value: str = "") -> Figure:
    """Add a `data-` attribute, for surface.js to read, to the clickable part whose id is `key`."""
    part = f'(<\\w+ role="button"[^<>]*?)( data-key="{re.escape(escape(key))}")'
    html = re.sub(part, lambda m: f'{m[1]} data-{attribute}="{escape(value)}"{m[2]}', figure.html)
    return replace(figure, html=html)


def stack(*figures: Figure | None, wrap: str = "{}") -> Figure:
    """Put figures one below another, leaving out any that are None or empty.

    `wrap` is an HTML template to put round each figure, with `{}` where the figure goes.
    """
    shown = [figure for figure in figures if figure and figure.html]
    return Figure(
        "".join(wrap.format(figure.html) for figure in shown),
        "\n".join(figure.text for figure in shown),
        {key: action for figure in shown for key, action in figure.actions.items()},
    )


def join_panels(panels: Iterable[Figure], words: str) -> Figure:
    """Join panels into one picture, with no gaps, so that it can wrap on a narrow page.

    `words` describes the whole picture.
    """
    style = "display:inline-block;vertical-align:top;max-width:100%;line-height:0"
    row = stack(*panels, wrap=f'<div style="{style}">{{}}</div>')
    return Figure(f'<div class="nim-flush">{row.html}</div>', words)


def with_notes(picture: Figure | None, *notes: Figure | None) -> Figure:
    """Put notes next to a widget's picture, or below it if there isn't room."""
    right = stack(stack(*notes), wrap='<div class="nim-notes">{}</div>')
    row = stack(stack(picture, wrap="<div>{}</div>"), right)
    return stack(row, wrap='<div class="nim-row">{}</div>')


def panel(tint: str, *figures: Figure | None) -> Figure:
    """Put figures in a coloured box. `tint` is "good", "bad" or "plain".

    Not everyone can see the colour, so the text must make the same point.
    """
    inner = stack(*figures)
    rgb = TINTS[tint]
    style = (
        f"margin:6px 0;padding:3px 12px;border-left:4px solid rgb({rgb});"
        f"background-color:rgba({rgb},0.1);line-height:1.45"
    )
    html = f'<div class="nim-panel" style="{style}">{inner.html}</div>'
    return Figure(html, inner.text, inner.actions)


def error_panel(error: Exception) -> Figure:
    """Show an error in a panel. Its type is named too, unless it's an ordinary ValueError."""
    words = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return panel("bad", paragraph(words, "⚠"))

"""SVG shapes, and a canvas that collects them and records which areas can be clicked.

Points are (x, y) in pixels, measured from the top left. A colour is a name from `palette.COLOURS`,
such as "blue" or "ink", so that it suits both the light and the dark theme.
"""

import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from math import ceil
from typing import Any

from nimlib.views.figure import Figure, clickable_attributes

narrow = ContextVar("narrow", default=False)
"""`narrow.get()` is true while a widget is being drawn for a phone's page."""

XY = tuple[float, float]
FONT = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"

PHONE_WIDTH = 340
"""The width of a picture on a phone, in pixels."""
TAP_SIZE = 42
"""The side of a square that is easy to tap with a thumb, in pixels."""
# On a phone, clickable parts and text are kept within these sizes.
_SMALLEST_PART, _LARGEST_PART, _SMALLEST_TEXT = 24, 48, 12


@dataclass(frozen=True)
class Row:
    """Evenly spaced points that wrap like words on a page. `row[0]` is the first of them."""

    first: XY
    pitch: XY
    """The distance from one point to the next, and from one line to the next."""
    per_line: int = 10**9
    """How many points fit on a line. By default the row never wraps."""

    def __getitem__(self, place: int) -> XY:
        line, column = divmod(place, self.per_line)
        return self.first[0] + column * self.pitch[0], self.first[1] + line * self.pitch[1]

    def lines(self, places: int) -> int:
        """Return the number of lines that this many points take up."""
        return ceil(places / self.per_line)

    def spans(self, start: XY, end: XY) -> Iterator[tuple[XY, float]]:
        """Yield the centre and width of the stretch from `start` to `end`, one line at a time."""
        last = round((end[1] - start[1]) / self.pitch[1])
        for line in range(last + 1):
            left = self.first[0] if line else start[0]
            right = end[0] if line == last else self[self.per_line - 1][0]
            centre = (left + right) / 2, start[1] + line * self.pitch[1]
            yield centre, right - left + self.pitch[0]


def _shape(tag: str, fill: str, stroke: str, weight: float, dashed: bool, **attributes: Any) -> str:
    classes = []
    if fill:
        classes.append(f"f-{fill}")
    if stroke:
        classes.append(f"s-{stroke}")
    if classes:
        attributes["class"] = " ".join(classes)
    if not fill:
        attributes["fill"] = "none"
    if stroke:
        attributes["stroke-width"] = weight
    if dashed:
        attributes["stroke-dasharray"] = f"{weight * 2:g} {weight * 1.5:g}"
    return f"<{tag}{_attributes(attributes)}/>"


def _attributes(values: dict[str, Any]) -> str:
    return "".join(
        f' {name}="{value if isinstance(value, str) else format(round(value, 1), "g")}"'
        for name, value in values.items()
    )


@lru_cache(maxsize=4096)  # most shapes are drawn again after each click
def circle(
    at: XY, r: float, fill: str = "", stroke: str = "", weight: float = 1.5, dashed: bool = False
) -> str:
    """Return a circle with its centre `at` and the radius `r`, for `Canvas.add`.

    `fill` and `stroke` are the colours of its inside and its outline, such as "blue"; leave one
    empty to draw nothing there. `weight` is the outline's thickness, and `dashed` breaks it up.
    """
    return _shape("circle", fill, stroke, weight, dashed, cx=at[0], cy=at[1], r=r)


@lru_cache(maxsize=4096)
def box(
    at: XY, size: XY, fill: str = "", stroke: str = "", weight: float = 1.5, round_: float = 4
) -> str:
    """Return a rectangle with its centre `at`, and a `size` of (width, height).

    `fill`, `stroke` and `weight` are as for `circle`. `round_` is the radius of its corners.
    """
    x, y = at[0] - size[0] / 2, at[1] - size[1] / 2
    corner = {"x": x, "y": y, "width": size[0], "height": size[1], "rx": round_}
    return _shape("rect", fill, stroke, weight, False, **corner)


def path(
    points: Iterable[XY],
    stroke: str = "",
    weight: float = 1.5,
    fill: str = "",
    dashed: bool = False,
    curve: str = "L",
) -> str:
    """Return straight lines through the points, or a Bézier curve if `curve` is "Q" or "C"."""
    first, *rest = (f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)
    return _shape("path", fill, stroke, weight, dashed, d=f"M{first}{curve}{' '.join(rest)}")


def arrow(start: XY, via: XY, end: XY, colour: str, weight: float = 1.5) -> str:
    """Return an arrow from `start` to `end` that bends towards the point `via`."""
    # As complex numbers, points are easy to rotate: multiplying by 1j is a quarter turn.
    tip = complex(*end)
    heading = tip - complex(*via)
    heading /= abs(heading)
    head = [tip, tip - heading * (9 + 4j), tip - heading * (9 - 4j)]
    neck = tip - heading * 7
    shaft = path([start, via, (neck.real, neck.imag)], colour, weight, curve="Q")
    return shaft + path([(p.real, p.imag) for p in head], fill=colour)


def label(
    at: XY, words: object, fill: str = "ink", size: float = 14, anchor: str = "", bold: bool = False
) -> str:
    """Return text centred on `at`. With `anchor` "start" or "end", it starts or ends there."""
    values = {"x": at[0], "y": at[1] + size * 0.35, "class": f"f-{fill}", "font-size": size}
    if anchor:
        values["text-anchor"] = anchor
    if bold:
        values["font-weight"] = 600
    return f"<text{_attributes(values)}>{escape(str(words), quote=False)}</text>"


def text_width(words: str, size: float = 14, bold: bool = False) -> float:
    """Estimate the width of some text. We guess high, because only the browser knows the font."""
    if bold:
        size *= 1.14
    return size * sum(map(_character_width, words))


def _character_width(character: str) -> float:
    if character in " ,.()|'":
        return 0.4
    return 0.62 if character.isascii() else 1


class Canvas:
    """A drawing in progress, usually inside the `draw` method of a `Board`.

    Put shapes on it with `add`, mark the areas that can be clicked with `target`, and finish with
    `figure`. Points are (x, y) in pixels, measured from the top left.

    >>> canvas = Canvas()
    >>> canvas.add(circle((20, 20), 15, "blue"), label((20, 20), 7, "paper"))
    >>> canvas.figure(40, 40, "A blue counter marked 7")
    A blue counter marked 7
    """

    def __init__(self, clickable: bool = False) -> None:
        """Start a blank drawing. Unless `clickable` is true, calls to `target` are ignored."""
        self._clickable = clickable
        self._shapes: list[str] = []
        self._actions: dict[str, Any] = {}

    def add(self, *shapes: str) -> None:
        """Draw shapes, such as `circle(...)` or `label(...)`, on top of those already there."""
        self._shapes += shapes

    def target(
        self,
        key: str,
        name: str,
        action: Any,
        at: XY,
        size: XY,
        preview: str = "",
        twice: bool = False,
    ) -> None:
        """Make an invisible rectangle clickable.

        - `key` is its id, such as "bead:3". Give the same part the same id in every drawing.
        - `name` says what the click does, for a screen reader.
        - `action` is what happens: usually `Go(position)`, which makes a move.
        - `at` is the rectangle's centre, and `size` is its (width, height).
        - `preview` is a shape to show while the pointer is over it. The default is an outline.
        - `twice` makes a double click count as two clicks, unless the first one completed a move.
        """
        if not self._clickable:
            return
        self._actions[key] = action
        attributes = clickable_attributes(key, name)
        if twice:
            attributes += ' data-twice=""'
        preview = preview or box(at, size, stroke="orange", weight=2)
        self.add(box(at, size).replace("<rect", f"<rect {attributes}"))
        self.add(f'<g class="nim-preview">{preview}</g>')

    def button(
        self,
        key: str,
        name: str,
        action: Any,
        at: XY,
        face: str = "",
        twice: bool = False,
        tall: float = 24,
    ) -> None:
        """Draw a button with its `name` on it, and make it a `target`.

        Give `face`, such as "+", for a square button that shows only that symbol.
        """
        width = tall if face else text_width(name) + 16
        size = width, tall
        if not narrow.get():
            self.add(box(at, size, "tile", "line", 1), label(at, face or name))
        elif face:  # The area to tap is a little larger than what is drawn.
            self.add(circle(at, tall / 2 - 4, "paper", "line", 1))
            self.add(label((at[0], at[1] - 1), face, size=24, bold=True))
        else:
            self.add(box(at, size, "paper", "line", 1, tall / 2), label(at, name))
        self.target(key, name, action, at, size, twice=twice)

    def figure(
        self, width: float, height: float, alt: str, scale: float = 1, part: float = 0
    ) -> Figure:
        """Finish the drawing, and return it as a picture of this `width` and `height`.

        `alt` describes it in words, and `scale` enlarges it. If you give `part`, the side of one
        clickable part, then on a phone the picture is scaled to make that part easy to tap.
        """
        html = svg("".join(self._shapes), width, height, alt, scale, bool(self._actions), part)
        return Figure(html, alt, self._actions)


def button_height() -> int:
    """Return the height of a button, which is taller on a phone."""
    return TAP_SIZE if narrow.get() else 24


def svg(
    body: str,
    width: float,
    height: float,
    alt: str,
    scale: float = 1,
    group: bool = False,
    part: float = 0,
) -> str:
    """Wrap shapes in an `<svg>` element. The arguments are as for `Canvas.figure`.

    `group` tells a screen reader that the picture has clickable parts.
    """
    # A picture shrinks to fit the page, but a wide one scrolls before its labels get too small.
    min_width = width * 0.8 if width > 800 else 0
    if narrow.get():
        fitting_scale = PHONE_WIDTH / max(1, round(width))
        if part:
            smallest, largest = _SMALLEST_PART / part, _LARGEST_PART / part
        else:
            smallest, largest = 0.75, scale
        scale = min(max(fitting_scale, smallest), largest)
        min_width = width * scale if scale > fitting_scale else 0
        body = _legible(body, scale)
    style = f'style="min-width:{min_width:.0f}px;" ' if min_width else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" font-family="{FONT}" '
        f'{style}text-anchor="middle" role="{"group" if group else "img"}" '
        f'aria-label="{escape(alt)}">{body}</svg>'
    )


def fit_to_phone(html: str) -> str:
    """On a phone, rescale pictures that were drawn for a wide page, so that they stay legible."""
    if not narrow.get():
        return html

    def rescaled(found: re.Match[str]) -> str:
        width, height, shown_width, alt, body = found.groups()
        if int(shown_width) <= PHONE_WIDTH:
            return found[0]
        return svg(body, int(width), int(height), unescape(alt))

    picture = (
        r'<svg [^>]*viewBox="0 0 (\d+) (\d+)" width="(\d+)"[^>]* aria-label="([^"]*)">(.*?)</svg>'
    )
    return re.sub(picture, rescaled, html, flags=re.DOTALL)


def _legible(body: str, scale: float) -> str:
    """Enlarge any label that would be too small to read at this scale."""
    least = ceil(_SMALLEST_TEXT / scale * 10) / 10

    def enlarged(found: re.Match[str]) -> str:
        y, between, size = found.groups()
        growth = least - float(size)
        if growth <= 0:
            return found[0]
        new_y = round(float(y) + growth * 0.35, 1)  # so that the label stays centred
        return f' y="{new_y:g}"{between}"{least:g}"'

    return re.sub(r' y="([-\d.]+)"( class="f-\w+" font-size=)"([\d.]+)"', enlarged, body)

"""SVG shapes, and a canvas that records which of them can be clicked."""

import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from math import ceil
from typing import Any

from nimlib.views.figure import Figure, clickable

narrow = ContextVar("narrow", default=False)
"""`narrow.get()` is true while a widget is being drawn for a phone's page."""

XY = tuple[float, float]
FONT = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"

ROOM = 340
"""The width of a picture on a phone, in pixels."""
THUMB = 42
"""The side of a part that is easy to tap."""
_LEAST_PART, _LARGEST_PART, _LEAST_TEXT = 24, 48, 12


@dataclass(frozen=True)
class Row:
    """Evenly spaced places, counted from 0. After `abreast` of them, a new line starts."""

    first: XY
    pitch: XY
    """From one place to the next, and from one line to the next."""
    abreast: int = 10**9

    def __getitem__(self, place: int) -> XY:
        line, column = divmod(place, self.abreast)
        return self.first[0] + column * self.pitch[0], self.first[1] + line * self.pitch[1]

    def lines(self, places: int) -> int:
        return -(-places // self.abreast)

    def spans(self, start: XY, end: XY) -> Iterator[tuple[XY, float]]:
        """The centre and width of each line's share of the places from `start` to `end`."""
        last = round((end[1] - start[1]) / self.pitch[1])
        for line in range(last + 1):
            left = self.first[0] if line else start[0]
            right = end[0] if line == last else self[self.abreast - 1][0]
            yield (
                ((left + right) / 2, start[1] + line * self.pitch[1]),
                right - left + self.pitch[0],
            )


def _shape(tag: str, fill: str, stroke: str, weight: float, dashed: bool, **at: Any) -> str:
    names = [f"f-{fill}"] * bool(fill) + [f"s-{stroke}"] * bool(stroke)
    at |= {"class": " ".join(names)} if names else {}
    at |= {} if fill else {"fill": "none"}
    at |= {"stroke-width": weight} if stroke else {}
    at |= {"stroke-dasharray": f"{weight * 2:g} {weight * 1.5:g}"} if dashed else {}
    return f"<{tag}{_attributes(at)}/>"


def _attributes(values: dict[str, Any]) -> str:
    return "".join(
        f' {name}="{value if isinstance(value, str) else format(round(value, 1), "g")}"'
        for name, value in values.items()
    )


@lru_cache(maxsize=4096)  # most shapes are drawn again after each click
def circle(
    at: XY, r: float, fill: str = "", stroke: str = "", weight: float = 1.5, dashed: bool = False
) -> str:
    return _shape("circle", fill, stroke, weight, dashed, cx=at[0], cy=at[1], r=r)


@lru_cache(maxsize=4096)
def box(
    at: XY, size: XY, fill: str = "", stroke: str = "", weight: float = 1.5, round_: float = 4
) -> str:
    """A rectangle centred on `at`."""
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
    """Straight lines through the points, or with `curve` "Q" or "C" a Bézier curve."""
    first, *rest = (f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)
    return _shape("path", fill, stroke, weight, dashed, d=f"M{first}{curve}{' '.join(rest)}")


def arrow(start: XY, via: XY, end: XY, colour: str, weight: float = 1.5) -> str:
    """A curve that bends towards `via`, with a head at its end."""
    tip, heading = complex(*end), complex(*end) - complex(*via)
    heading /= abs(heading)
    head = [tip, tip - heading * (9 + 4j), tip - heading * (9 - 4j)]
    neck = tip - heading * 7
    shaft = path([start, via, (neck.real, neck.imag)], colour, weight, curve="Q")
    return shaft + path([(p.real, p.imag) for p in head], fill=colour)


def label(
    at: XY, words: object, fill: str = "ink", size: float = 14, anchor: str = "", bold: bool = False
) -> str:
    """Text centred on `at`, unless `anchor` is "start" or "end"."""
    values = {"x": at[0], "y": at[1] + size * 0.35, "class": f"f-{fill}", "font-size": size}
    values |= {"text-anchor": anchor} if anchor else {}
    values |= {"font-weight": 600} if bold else {}
    return f"<text{_attributes(values)}>{escape(str(words), quote=False)}</text>"


def text_width(words: str, size: float = 14, bold: bool = False) -> float:
    """A generous guess, since only the browser knows the font."""
    size *= 1.14 if bold else 1
    return size * sum(0.4 if c in " ,.()|'" else 0.62 if c.isascii() else 1 for c in words)


class Canvas:
    def __init__(self, clickable: bool = False) -> None:
        self._clickable = clickable
        self._shapes: list[str] = []
        self._actions: dict[str, Any] = {}

    def add(self, *shapes: str) -> None:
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
        """Make an area clickable, under a stable id and a label in words.

        `preview` shows while the pointer or the focus is on it. With `twice`, a double click
        counts as two, so long as the first click leaves the same scene.
        """
        if self._clickable:
            self._actions[key] = action
            attributes = clickable(key, name) + ' data-twice=""' * twice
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
        size = (tall if face else text_width(name) + 16, tall)
        self.add(box(at, size, "tile", "line", 1), label(at, face or name))
        self.target(key, name, action, at, size, twice=twice)

    def figure(
        self, width: float, height: float, alt: str, scale: float = 1, part: float = 0
    ) -> Figure:
        """`part` is the side of a clickable part, which on a phone grows to suit a thumb."""
        html = svg("".join(self._shapes), width, height, alt, scale, bool(self._actions), part)
        return Figure(html, alt, self._actions)


def button_height() -> int:
    return THUMB if narrow.get() else 24


def svg(
    body: str,
    width: float,
    height: float,
    alt: str,
    scale: float = 1,
    group: bool = False,
    part: float = 0,
) -> str:
    # A picture shrinks to fit the page, but a wide one scrolls before its labels get too small.
    least = width * 0.8 if width > 800 else 0
    if narrow.get():
        fit = ROOM / max(1, round(width))
        smallest, largest = (_LEAST_PART / part, _LARGEST_PART / part) if part else (0.75, scale)
        scale = min(max(fit, smallest), largest)
        least, body = width * scale if scale > fit else 0, _legible(body, scale)
    style = f'style="min-width:{least:.0f}px;" ' if least else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" font-family="{FONT}" '
        f'{style}text-anchor="middle" role="{"group" if group else "img"}" '
        f'aria-label="{escape(alt)}">{body}</svg>'
    )


def refitted(html: str) -> str:
    """The same HTML, with any picture that is too wide for a phone kept legible on one."""

    def again(found: re.Match[str]) -> str:
        width, height, shown = map(int, found.group(1, 2, 3))
        return svg(found[5], width, height, unescape(found[4])) if shown > ROOM else found[0]

    ours = (
        r'<svg [^>]*viewBox="0 0 (\d+) (\d+)" width="(\d+)"[^>]* aria-label="([^"]*)">(.*?)</svg>'
    )
    return re.sub(ours, again, html, flags=re.DOTALL) if narrow.get() else html


def _legible(body: str, scale: float) -> str:
    """The same shapes, with each label enlarged that would be too small to read at this scale."""
    least = ceil(_LEAST_TEXT / scale * 10) / 10

    def enlarged(found: re.Match[str]) -> str:
        more = least - float(found[3])
        y = round(float(found[1]) + more * 0.35, 1)
        return f' y="{y:g}"{found[2]}"{least:g}"' if more > 0 else found[0]

    return re.sub(r' y="([-\d.]+)"( class="f-\w+" font-size=)"([\d.]+)"', enlarged, body)

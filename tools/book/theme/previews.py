"""The pictures that stand for the site elsewhere: beside a shared link, and on a home screen."""

from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from nimlib.course.manifest import Entry
from nimlib.views.palette import COLOURS
from tools.book.theme.fonts import font_file

_WIDTH, _HEIGHT = 1200, 630
_MARGIN, _TEXT_WIDTH = 80, 600
_PAGE, _WASH, _TEXT, _MUTED = "#fbf7ef", "#f4eee1", "#24262d", "#625d55"  # as in tokens.css
_BLUE, _ORANGE = COLOURS["blue"][0], COLOURS["orange"][0]
_INVITATION = "Take the last stone and you win. Can you find the secret?"


def file_name(entry: Entry | None) -> str:
    """Where a lesson's preview is in the static folder. Other pages share the site's."""
    return f"previews/{entry.stem if entry else 'site'}.png"


def write(static: Path, site_title: str, entries: list[Entry], packages: Path | None) -> None:
    """Without `packages`, which is node_modules, the words are set in one of matplotlib's fonts."""
    (static / "previews").mkdir()
    _stones(180, (1, 2, 3), _PAGE).save(static / "icon.png")
    background = Image.new("RGB", (_WIDTH, _HEIGHT), _PAGE)
    background.paste(_WASH, (_WIDTH - 460, 0, _WIDTH, _HEIGHT))
    background.paste(_stones(460, (1, 2, 3, 4), _WASH), (_WIDTH - 460, (_HEIGHT - 460) // 2))
    cards = {file_name(None): ("Learn by playing", site_title, _INVITATION)}
    for entry in entries:
        series = f"{site_title} · {entry.number}" if entry.number else site_title
        cards[file_name(entry)] = series, entry.title, entry.question or entry.summary
    for name, (series, title, teaser) in cards.items():
        card = background.copy()
        paragraphs = [
            (series, _font(packages, "source-sans-3", 34, weight=600), _ORANGE),
            (title, _font(packages, "fraunces", 80, weight=600), _TEXT),
            (teaser, _font(packages, "source-sans-3", 40, weight=400), _MUTED),
        ]
        _set_text(card, paragraphs)
        card.save(static / name)


def _stones(size: int, heaps: tuple[int, ...], background: str) -> Image.Image:
    """A square picture of a pile of stones. It's drawn large and reduced, for smooth edges."""
    side = 4 * size
    picture = Image.new("RGB", (side, side), background)
    step = 0.76 * side / max(heaps)
    for row, heap in enumerate(heaps):
        y = side / 2 + (row - (len(heaps) - 1) / 2) * step * 0.87
        for stone in range(heap):
            x = side / 2 + (stone - (heap - 1) / 2) * step
            ImageDraw.Draw(picture).circle((x, y), 0.43 * step, _BLUE if row else _ORANGE)
    return picture.reduce(4)


def _font(packages: Path | None, name: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    if not packages:
        fallback = files("matplotlib") / "mpl-data" / "fonts" / "ttf" / "DejaVuSerif.ttf"
        return ImageFont.truetype(str(fallback), 0.85 * size)
    font = ImageFont.truetype(font_file(packages, name, "latin", "normal"), size)
    font.set_variation_by_axes([weight])
    return font


def _set_text(card: Image.Image, paragraphs: list[tuple[str, ImageFont.FreeTypeFont, str]]) -> None:
    """Write each paragraph in its font and colour, with the whole block centred vertically."""
    lines = []
    y = 0.0
    for text, font, colour in paragraphs:
        for line in _wrapped(text, font):
            lines.append((y, line, font, colour))
            y += font.size + 10
        y += 22
    top = (_HEIGHT - y) / 2
    for y, line, font, colour in lines:
        ImageDraw.Draw(card).text((_MARGIN, top + y), line, colour, font)


def _wrapped(text: str, font: ImageFont.FreeTypeFont) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= _TEXT_WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines

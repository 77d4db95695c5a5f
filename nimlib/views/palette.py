"""The colours of every picture, for the light and the dark theme."""

import re

COLOURS = {
    "paper": ("#ffffff", "#111111"),
    "ink": ("#1f2430", "#e8eaee"),
    "soft": ("#5b6472", "#a8b0bd"),
    "line": ("#b9c0cb", "#565e6b"),
    "tile": ("#eef1f5", "#23272e"),
    "blue": ("#2563b0", "#74aef5"),
    "sky": ("#dce9fa", "#1c3353"),
    "orange": ("#b8500a", "#f5a35c"),
    "sand": ("#fde8cf", "#4a2f14"),
    "red": ("#c62f3e", "#f58089"),
    "green": ("#1d7a45", "#62cf92"),
    # For pieces that are called white or black. "paper" and "ink" swap over in the dark theme.
    "white": ("#fdfdfb", "#f4f4f1"),
    "black": ("#16181d", "#050506"),
}
"""Each colour's value in the light theme and in the dark theme."""


def variables(dark: bool, names: list[str] | None = None) -> str:
    """Return CSS that defines a variable, such as `--nim-blue`, for each colour of one theme."""
    theme = 1 if dark else 0
    return "".join(f"--nim-{name}:{COLOURS[name][theme]};" for name in names or COLOURS)


def classes(scope: str = "", names: list[str] | None = None) -> str:
    """Return CSS classes for each colour: `f-blue` fills a shape, and `s-blue` outlines it."""
    return "".join(
        f"{scope} .f-{name}{{fill:var(--nim-{name})}}{scope} .s-{name}{{stroke:var(--nim-{name})}}"
        for name in names or COLOURS
    )


def own_style(svg: str) -> str:
    """Return a style sheet to put inside an SVG image, where the page's CSS can't reach."""
    used = set(re.findall(r"(?:\b[fs]|--nim)-([a-z]+)", svg))
    names = [name for name in COLOURS if name in used or name == "paper"]
    return (
        f"<style>svg{{{variables(False, names)}background:var(--nim-paper)}}"
        f"@media(prefers-color-scheme:dark){{svg{{{variables(True, names)}}}}}"
        f"{classes(names=names)}</style>"
    )

"""Plots, drawn by matplotlib as SVG so that they follow the theme and nbval can compare them.

Each function imports matplotlib for itself, because in a browser that is a download.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from math import nan
from typing import TYPE_CHECKING, Any

from nimlib.budget import limited, limits, refusal, with_checkpoints
from nimlib.validation import brief, collection, whole, wholes
from nimlib.views.canvas import FONT, svg
from nimlib.views.figure import Figure, listing
from nimlib.views.palette import COLOURS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LIGHT = {name: light for name, (light, _) in COLOURS.items()}
_ON_HEAT = "#fefefe"  # white in both themes, unlike the colour of the paper
_OUR_COLOURS = {  # matplotlib's own colours, and ours that stand in for them
    "#000000": _LIGHT["ink"],
    "#1f77b4": _LIGHT["blue"],
    "#ff7f0e": _LIGHT["orange"],
    "#2ca02c": _LIGHT["green"],
    "#d62728": _LIGHT["red"],
}
_MOST_SHAPES = 2500  # more marks than this are drawn as one image
_STYLE: Any = {
    "svg.fonttype": "none",  # the browser sets the text, in any script
    "svg.hashsalt": "nim",
    "text.parse_math": False,
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _LIGHT["soft"],
    "legend.frameon": False,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], _LIGHT["ink"]),
}


@limited("Filling the grid")
def plot_grid(
    function: Callable[[int, int], Any],
    size: int,
    title: str = "",
    axes: tuple[str, str] = ("heap a", "heap b"),
    slopes: Iterable[float] = (),
) -> Figure:
    """Plot `function(a, b)` on a square grid, for all whole numbers a and b below `size`.

    If the function returns True or False, you get a dot wherever it's true. For example,
    `plot_grid(lambda a, b: not Wythoff().first_wins((a, b)), 20)` shows the losing positions of
    Wythoff's game. If it returns whole numbers, you get a heat map in which the zeros are ringed
    (or are white, if the grid is large).

    `title` goes above the plot, and `axes` is a pair of labels for a (across) and b (up). For each
    number in `slopes`, a dashed line with that slope is drawn through the origin.
    """
    import matplotlib
    from matplotlib.ticker import MaxNLocator

    size = whole(size, "The size of the grid", least=1)
    if size > limits.board:
        raise refusal(f"A grid of side {size:,} is too large to draw", "board")
    squares = [(a, b) for a in range(size) for b in range(size)]
    values = [function(a, b) for a, b in with_checkpoints(squares)]
    dots = _are_booleans(values)
    values = list(map(bool, values) if dots else wholes(values, "A value in a heat map"))
    if dots:
        highlighted = [square for square, value in zip(squares, values) if value]
    else:
        highlighted = [square for square, value in zip(squares, values) if value == 0]
    side = 300 / size

    def paint(plot: "Axes") -> None:
        xs, ys = [a for a, _ in highlighted], [b for _, b in highlighted]
        if dots and len(highlighted) > _MOST_SHAPES:
            plot.plot(xs, ys, "s", color=_LIGHT["blue"], ms=side, mew=0, rasterized=True)
        elif dots:
            plot.plot(xs, ys, "o", color=_LIGHT["blue"], ms=min(11, max(side * 0.8, 3)))
        else:
            shades = matplotlib.colormaps["viridis"].resampled(32)
            heat: Any
            if len(squares) > _MOST_SHAPES:  # squares this small have no room for a ring
                rows = [[float(value) or nan for value in values[b::size]] for b in range(size)]
                shades = shades.with_extremes(bad=_ON_HEAT)
                heat = plot.imshow(rows, shades, vmin=0, origin="lower", interpolation="none")
            else:
                across, up = zip(*squares)
                area = (side + 0.4) ** 2
                heat = plot.scatter(across, up, area, values, marker="s", lw=0, cmap=shades)
                plot.plot(xs, ys, "o", mfc="none", mec=_ON_HEAT, ms=side * 0.6)
            bar = plot.figure.add_axes((0.86, 52 / 384, 0.03, 300 / 384))
            scale = plot.figure.colorbar(heat, bar, ticks=MaxNLocator(5, integer=True))
            assert scale.solids is not None
            scale.solids.set_rasterized(False)
        for slope in slopes:
            colour = _LIGHT["orange"] if dots else _ON_HEAT
            plot.plot([0, size], [0, size * slope], "--", color=colour, lw=1)
        plot.set(xlim=(-0.5, size - 0.5), ylim=(-0.5, size - 0.5))
        plot.yaxis.set_major_locator(MaxNLocator(8, integer=True))

    what = "Dots" if dots else f"A heat map of values from {min(values)} to {max(values)}. Zeros"
    summary = f"{what} at {listing(highlighted, 12) or 'no square'}"
    return _plot(paint, (300, 300), 20 if dots else 76, title, axes, summary)


def plot_values(
    values: Iterable[int], title: str = "", axes: tuple[str, str] = ("heap size", "Grundy value")
) -> Figure:
    """Plot a list of values as dots, with the value for heap 0 on the left.

    `values` are whole numbers, as in `plot_values(Octal("0.77").sequence(100))`, or True and False.
    `title` goes above the plot, and `axes` is a pair of labels for the horizontal and vertical
    axes.
    """
    from matplotlib.ticker import MaxNLocator

    values = collection(values, "a value")
    booleans = _are_booleans(values)
    heights = tuple(map(bool, values)) if booleans else wholes(values, "A value")
    if booleans and axes[1] == "Grundy value":
        axes = axes[0], ""
    if len(heights) > limits.board**2:
        raise refusal(f"{len(heights):,} values are too many to plot", "board")

    def paint(plot: "Axes") -> None:
        width = 6 if len(heights) < 300 else 2.5
        many = len(heights) > _MOST_SHAPES * 2
        plot.plot(heights, "o", color=_LIGHT["blue"], mew=0, ms=width, rasterized=many)
        plot.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        if booleans:
            plot.set(yticks=[0, 1], yticklabels=["False", "True"], ylim=(-0.5, 1.5))

    bound = "" if booleans else f" up to {max(heights, default=0)}"
    summary = f"{len(heights)} values{bound}: {listing(heights, 20)}"
    return _plot(paint, (540, 200), 20, title, axes, summary)


def _are_booleans(values: Sequence[Any]) -> bool:
    return bool(values) and all(
        isinstance(value, bool) or getattr(value, "dtype", 0) == "bool" for value in values
    )


def plot_growth(
    series: Mapping[str, Mapping[int, int]], title: str = "", axes: tuple[str, str] = ("n", "steps")
) -> Figure:
    """Compare how fast some counts grow, by plotting them on a logarithmic scale.

    `series` maps each curve's name to its points, which are a dictionary from x to a count of at
    least 1. For example:
    `plot_growth({"search": {1: 2, 2: 16, 3: 512}, "xor": {1: 1, 2: 2, 3: 3}})`. `title` goes above
    the plot, and `axes` is a pair of labels for the horizontal and vertical axes.
    """
    from matplotlib.ticker import FuncFormatter, NullLocator

    def paint(plot: "Axes") -> None:
        looks = cycle([("o-", "orange"), ("s--", "blue"), ("^:", "green")])
        for (name, points), (line, colour) in zip(series.items(), looks):
            counts = wholes(points.values(), "A count", least=1)
            plot.semilogy(list(points), counts, line, color=_LIGHT[colour], label=name)
        plot.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y:,.0f}"))
        plot.yaxis.set_minor_locator(NullLocator())
        plot.yaxis.set_label_coords(-115 / 460, 0.5)  # a fixed place, however wide the numbers
        plot.legend(loc="upper left")

    summary = ". ".join(
        f"{name}: {listing(points.values(), 12)}" for name, points in series.items()
    )
    return _plot(paint, (460, 230), 20, title, axes, summary, left=135)


def show_plot(description: str) -> Figure:
    """Show the plot that you've drawn with `matplotlib.pyplot`. Use it instead of `plt.show()`.

    Make it the last line of the cell. The plot then suits both the light and the dark theme.
    `description` says what the plot shows, for anyone who can't see it.
    """
    import matplotlib
    from matplotlib import pyplot

    if not isinstance(description, str):
        raise ValueError(f"Give show_plot a description in quotes, not {brief(description)}.")
    if not pyplot.get_fignums():
        raise ValueError(
            "There is no plot to show. Draw it in the same cell, and leave out plt.show()."
        )
    figure = pyplot.gcf()
    file = io.StringIO()
    pyplot.close(figure)
    if list(figure.get_size_inches()) == list(matplotlib.rcParams["figure.figsize"]):
        figure.set_size_inches(6.4, 2.4)  # the usual height leaves no room on a slide
    with matplotlib.rc_context({k: v for k, v in _STYLE.items() if k.startswith("svg.")}):
        figure.savefig(file, format="svg", transparent=True, bbox_inches="tight", dpi=144)
    document = re.sub("#[0-9a-f]{6}", lambda c: _OUR_COLOURS.get(c[0], c[0]), file.getvalue())
    width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', document)[0])
    body = f'<g class="f-ink" text-anchor="start">{_tidy(document)}</g>'
    return Figure(svg(body, round(width), round(height), description, 1.3), description)


def _plot(
    paint: Callable[["Axes"], None],
    area: tuple[int, int],
    right: int,
    title: str,
    axes: tuple[str, str],
    summary: str,
    left: int = 60,
) -> Figure:
    """Make a figure, and call `paint` to draw on its axes.

    `area` is the size of the axes, and `left` and `right` are margins, all in pixels. We fix the
    margins so that the layout doesn't depend on the fonts that are installed.
    """
    import matplotlib.figure
    import matplotlib.style
    from matplotlib.ticker import MaxNLocator

    width, height = left + area[0] + right, 52 + area[1] + 32
    # The reset keeps out a personal matplotlibrc.
    with matplotlib.style.context(_STYLE, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it only measures the text
        figure = matplotlib.figure.Figure((width / 72, height / 72))
        plot = figure.add_axes((left / width, 52 / height, area[0] / width, area[1] / height))
        plot.set(title=title, xlabel=axes[0], ylabel=axes[1])
        plot.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 4, 5, 10]))
        paint(plot)
        file = io.StringIO()
        figure.savefig(file, format="svg", transparent=True, dpi=144)
    alt = f"{title}. {summary}" if title else summary
    return Figure(svg(_tidy(file.getvalue()), width, height, alt), alt)


def _tidy(document: str) -> str:
    """Return the body of matplotlib's SVG in our colours, and the same on every platform."""
    start = document.index("</metadata>") + len("</metadata>")
    body = document[start : document.rindex("</svg>")]
    ids: dict[str, int] = {}

    def tag(match: re.Match[str]) -> str:
        text = re.sub(r"\s+", " ", match[0]).replace("xlink:href", "href")
        if text.startswith("<image"):  # its scale must not be rounded
            return re.sub(r' id="[^"]*"', "", text)
        text = re.sub(r'^<g id="[^"]*"', "<g", text)
        # Adding 1e-4 makes near ties round the same way everywhere, and adding 0 turns -0 into 0.
        text = re.sub(r"-?\d+\.\d+", lambda n: f"{round(float(n[0]) + 1e-4, 1) + 0:g}", text)
        text = re.sub(r"\b[mp][0-9a-f]{10}\b", lambda m: f"i{ids.setdefault(m[0], len(ids))}", text)
        text = re.sub(r'font-family: [^;"]*', f"font-family: {FONT}", text)
        return re.sub(r"#[0-9a-f]{6}", lambda colour: themed.get(colour[0], colour[0]), text)

    themed = {light: f"var(--nim-{name})" for name, light in _LIGHT.items()}
    return re.sub(r">\s+<", "><", re.sub(r"<[^>]*>", tag, body)).strip()

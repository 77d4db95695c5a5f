"""Tables, strips, graphs and plots, and the form in which a notebook stores them."""

import re
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from nimlib import (
    CycleError,
    ImpartialGame,
    LimitError,
    Nim,
    draw,
    gallery,
    game_graph,
    plot_grid,
    plot_growth,
    plot_values,
    value_strip,
    xor_table,
)
from nimlib.views.palette import COLOURS

MARKUP = '<img src="x">$a$ 石'


class Marked(ImpartialGame):
    def options(self, word):
        return ["end"] if word == MARKUP else []


WITH_MARKUP = {
    "list": lambda: draw(Marked(), MARKUP),
    "gallery": lambda: gallery({MARKUP: draw(Nim(), (1,))}),
    "graph": lambda: game_graph(Marked(), MARKUP),
    "strip": lambda: value_strip([MARKUP]),
    "grid": lambda: plot_grid(lambda a, b: a ^ b, 4, MARKUP, slopes=[1]),
    "values": lambda: plot_values([0, 1], axes=(MARKUP, "y")),
    "growth": lambda: plot_growth({MARKUP: {1: 1, 2: 10}}),
}


def soup(html):
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize("kind", WITH_MARKUP)
def test_a_stored_picture_is_a_repeatable_image_whose_text_stays_text(kind):
    html = WITH_MARKUP[kind]()._repr_html_()
    assert html == WITH_MARKUP[kind]()._repr_html_()
    page = soup(html)
    assert not page.select("svg, style, script")  # an untrusted notebook would drop them
    words = page.text
    for image in page.select("img"):
        kind, _, data = image["src"].partition(",")
        assert kind == "data:image/svg+xml;base64" and image["alt"]
        source = b64decode(data).decode()
        for name in re.findall(r"var\((--[\w-]+)\)", source):
            assert source.count(f"{name}:") == 2  # once for each theme
        words += "".join(ElementTree.fromstring(source).itertext())
    assert MARKUP in words


def luminance(colour):
    parts = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("dark", [False, True])
def test_text_has_enough_contrast(dark):
    pairs = [("ink", back) for back in ("paper", "tile", "sky", "sand")]
    pairs += [("soft", "paper"), ("soft", "tile"), ("paper", "blue"), ("paper", "red")]
    for pair in pairs:
        low, high = sorted(luminance(COLOURS[name][dark]) for name in pair)
        assert (high + 0.05) / (low + 0.05) >= 4.5, pair


def test_the_xor_table_marks_its_unbalanced_columns():
    rows = soup(xor_table([3, 5, 8])._repr_html_()).select("tr")
    assert [[cell.text for cell in row.select("td")] for row in rows] == [
        ["", "size", "8", "4", "2", "1"],
        ["3", "0", "0", "1", "1"],
        ["5", "0", "1", "0", "1"],
        ["8", "1", "0", "0", "0"],
        ["14", "1", "1", "1", "0"],
        ["", "▲", "▲", "▲", ""],
    ]
    assert xor_table([3, 5, 8]).to_frame().loc["nim-sum"].tolist() == [14, 1, 1, 1, 0]


def test_a_long_xor_table_folds_its_rows_into_one():
    *_, folded, total = repr(xor_table([1] * 12 + [2, 4])).splitlines()
    assert (folded, total) == ("xor of 2 more 110  6", "nim-sum  110  6")


def test_a_strip_names_the_options_of_its_last_heap():
    assert repr(value_strip([False, True, False, True, True], moves={1, 4, 9})) == (
        "Values from heap 0 on: P N P N N. Heap 4 can move to 3, 0"
    )
    assert value_strip(range(5), per_row=3).text.endswith("Values from heap 3 on: 3 4")


def test_a_graph_labels_positions_up_to_its_depth():
    assert repr(game_graph(Nim(), (1, 1), depth=1)) == (
        "Game graph with 4 positions and 4 moves. (0, 0) is P; (0, 1) is N; (1, 0) is N"
    )
    assert game_graph(Nim(), (2,), "grundy").text.endswith("(0) is 0; (1) is 1; (2) is 2")


@pytest.mark.parametrize("heaps", [(0,), (7,), (2, 2), (1, 2, 3)])
def test_no_arrow_leaves_the_graph(heaps):
    html = game_graph(Nim(), heaps).html
    height = float(ElementTree.fromstring(html).get("height"))
    for curve in re.findall(r'd="M\S+ (\S+)Q\S+ (\S+) \S+ ([^"]+)"', html):
        a, via, b = map(float, curve)
        assert 0 <= (a + 2 * via + b) / 4 <= height
    assert html.count("Q") == int(re.search(r"(\d+) moves", html)[1])


@pytest.mark.parametrize("heaps", [(2, 2), (1, 3), (4,)])
def test_no_arrow_passes_behind_a_box(heaps):
    picture = BeautifulSoup(game_graph(Nim(), heaps).html, "html.parser")
    boxes = [[float(box[key]) for key in ("x", "y", "width", "height")] for box in picture("rect")]
    curves = [path["d"] for path in picture("path") if "Q" in path["d"]]
    assert curves
    for curve in curves:
        numbers = list(map(float, re.findall(r"-?[\d.]+", curve)))
        a, via, b = map(complex, numbers[::2], numbers[1::2])
        for t in (i / 50 for i in range(1, 50)):
            z = (1 - t) ** 2 * a + 2 * t * (1 - t) * via + t**2 * b
            assert not any(x < z.real < x + w and y < z.imag < y + h for x, y, w, h in boxes)


def test_a_graph_refuses_a_large_game_and_the_values_of_a_cycle():
    class Round(ImpartialGame):
        def options(self, n):
            return [(n + 1) % 3]

    with pytest.raises(LimitError, match=r"limits\.graph"):
        game_graph(Nim(), (9, 9, 9))
    with pytest.raises(CycleError):
        game_graph(Round(), 0, "grundy")


def test_plots_say_what_they_show():
    assert repr(plot_grid(lambda a, b: a == b + 1, 3)) == "Dots at (1, 0) and (2, 1)"
    assert repr(plot_grid(lambda a, b: a + b, 2, "Sums")) == (
        "Sums. A heat map of values from 0 to 2. Zeros at (0, 0)"
    )
    assert repr(plot_values([0, 3, 1])) == "3 values up to 3: 0, 3 and 1"
    assert repr(plot_growth({"search": {1: 2, 2: 40}})) == "search: 2 and 40"
    with pytest.raises(LimitError, match=r"limits\.board"):
        plot_grid(max, 10**6)


def test_a_personal_matplotlibrc_changes_no_plot(tmp_path):
    settings = "text.usetex: True\nsavefig.bbox: tight\naxes.grid: True\nfont.family: serif"
    (tmp_path / "matplotlibrc").write_text(settings, encoding="utf-8")
    code = "import nimlib; print(nimlib.plot_grid(max, 4).html)"
    theirs = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert theirs.strip() == plot_grid(max, 4).html


@pytest.mark.parametrize("values", [[True, False, True], np.array([1, 0, 1]) > 0])
def test_true_and_false_can_be_plotted(values):
    figure = plot_values(values)
    assert figure.text == "3 values: True, False and True"
    assert ">False<" in figure.html and "Grundy" not in figure.html


def test_a_large_heat_map_is_one_image_with_its_zeros_in_white():
    html = plot_grid(lambda a, b: max(0, a - 10), 100).html
    [data] = re.findall(r"base64, ?([^\"]*)", html)
    image = Image.open(BytesIO(b64decode(data))).convert("RGB")
    assert image.size == (100, 100) and len(html) < 100_000
    assert [image.getpixel((a, 50)) == (254, 254, 254) for a in (0, 10, 11)] == [True, True, False]
    assert len(plot_grid(lambda a, b: a < b, 200).html) < 100_000


@pytest.mark.parametrize("position", [(29,), (4, 5), (1, 2, 4)])
def test_a_graph_of_thirty_positions_fits_the_page_at_full_size(position):
    assert int(re.search(r' width="(\d+)"', game_graph(Nim(), position).html)[1]) <= 1100

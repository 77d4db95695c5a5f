"""Graphs with cycles: their labels, their layout, and the board of a token."""

import os
import re
import subprocess
import sys
from contextvars import copy_context
from hashlib import sha256
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest

from nimlib import (
    CycleError,
    Domineering,
    GraphGame,
    ImpartialGame,
    LimitError,
    Nim,
    Sum,
    draw,
    game_graph,
)
from nimlib.views.boards.base import Scene
from nimlib.views.boards.registry import set_up
from nimlib.views.canvas import PHONE_WIDTH, narrow
from nimlib.views.diagram import Diagram
from nimlib.views.partizan_graph import partizan_graph
from nimlib.widgets.playing import Playing

SMALL = {"a": ["b", "c"], "b": ["b", "c"], "c": ["a", "d"], "d": ["e"], "e": ["d", "f"]}
MARKUP = '<img src="x">$a$ 石'


class Round(ImpartialGame):
    def options(self, n):
        return {2: {1, 3}, 0: set()}.get(n, {n - 1})


def random_graph(seed, n):
    random = Random(seed)
    return GraphGame({v: random.sample(range(n), random.randint(1, 2)) for v in range(n)})


def points(curve):
    for a, via, b in curve[:3], curve[-3:]:
        for t in (i / 40 for i in range(1, 40)):
            yield [(1 - t) ** 2 * p + 2 * t * (1 - t) * q + t * t * r for p, q, r in zip(a, via, b)]


def crossings(diagram):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = {tuple(sorted(map(diagram.places.get, move))) for move in diagram.curves}
    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )


def labels(figure):
    return dict(re.findall(r"(\w+) is ([NPD])", figure.text))


def test_a_game_with_a_cycle_has_three_labels():
    assert labels(game_graph(Round(), 3)) == {"0": "P", "1": "N", "2": "D", "3": "D"}
    assert labels(game_graph(Round(misere=True), 3)) == {"0": "N", "1": "P", "2": "N", "3": "P"}
    assert labels(game_graph(Round(), 3, "none")) == {}
    with pytest.raises(CycleError):
        game_graph(GraphGame(SMALL), labels="grundy")


def test_with_a_cycle_the_depth_counts_the_moves_of_best_play():
    found = ["".join(labels(game_graph(GraphGame(SMALL), depth=n))) for n in (0, 1, 2, 3, 99)]
    assert found == ["f", "ef", "def", "cdef", "cdef"]


def test_a_position_leaves_out_what_it_cannot_reach():
    assert set(labels(game_graph(GraphGame(SMALL)))) == set("abcdef")
    assert set(labels(game_graph(GraphGame(SMALL), "d"))) == set("def")


def test_any_other_game_needs_a_position():
    with pytest.raises(ValueError, match="Give a position"):
        game_graph(Nim())


def test_the_smallest_graphs():
    assert "with 1 position and 1 move." in game_graph(GraphGame({"a": ["a"]})).text
    with pytest.raises(ValueError, match="no vertices"):
        game_graph(GraphGame({}))


@pytest.mark.parametrize("start", [None, 0])
def test_a_long_path_is_not_blamed_on_rules_that_nobody_wrote(start):
    with pytest.raises(LimitError, match=r"limits\.graph") as refused:
        game_graph(GraphGame({v: [v + 1] for v in range(200)}), start)
    assert "options" not in str(refused.value)


def test_a_large_game_with_a_cycle_is_refused(limits):
    limits.graph = 5
    ring = {n: GraphGame({v: [v, (v + 1) % n] for v in range(n)}) for n in (5, 6)}
    assert "5 positions" in game_graph(ring[5], 0).text
    with pytest.raises(LimitError, match=r"limits\.graph"):
        game_graph(ring[6], 0)


def test_a_partizan_position_is_its_own_game():
    board = Domineering("..|.#")
    assert game_graph(board) == partizan_graph(board, "outcome")
    assert game_graph(board, labels="value") == partizan_graph(board, "value")
    with pytest.raises(ValueError, match='labels="value"'):
        game_graph(board, "value")


@pytest.mark.parametrize(("seed", "n"), [(1, 2), (2, 5), (3, 9), (4, 14), (5, 20)])
@pytest.mark.parametrize("phone", [False, True])
def test_arrows_keep_apart_and_clear_of_the_boxes_and_the_edge(seed, n, phone):
    context = copy_context()
    context.run(narrow.set, phone)
    diagram = context.run(Diagram, random_graph(seed, n), range(n))
    (wide, tall), (right, bottom) = diagram.size, diagram.corner
    assert len(set(diagram.places.values())) == n and right <= (
        1.25 * PHONE_WIDTH if phone else 1100
    )
    for move, curve in diagram.curves.items():
        others = [at for p, at in diagram.places.items() if p not in move]
        for x, y in points(curve):
            assert 0 < x < right and 0 < y < bottom
            assert all(abs(x - u) > wide / 2 or abs(y - w) > tall / 2 for u, w in others)
        if move[0] != move[1] and (back := diagram.curves.get(move[::-1])):
            assert abs(complex(*curve[1]) - complex(*back[1])) > 20


@pytest.mark.parametrize("n", [3, 8, 13, 20])
def test_a_ring_is_drawn_with_no_crossing_however_it_is_numbered(n):
    order = Random(n).sample(range(n), n)
    ring = GraphGame({v: [w] for v, w in zip(order, order[1:] + order[:1])})
    assert crossings(Diagram(ring, order)) == 0


def test_a_picture_is_the_same_on_every_machine_and_whatever_the_order_of_a_set():
    code = (
        "from nimlib import *; names = set('abcdefgh')\n"
        "arcs = {v: {w for w in names if (ord(v) * 5 + ord(w) ** 2) % 7 < 2} for v in names}\n"
        "print(game_graph(GraphGame(arcs)).html, end='')"
    )
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        html = subprocess.check_output([sys.executable, "-c", code], env=environment)
        assert b">D<" in html and sha256(html).hexdigest()[:12] == "62343a0cfc42"


def test_a_vertex_is_shown_without_quotes_unless_that_could_mislead():
    game = GraphGame({"home": [1, "1", "2", "", " x"], 1: ["home"]})
    assert set(Diagram(game, ["home"]).names.values()) == {"home", "1", "'1'", "2", "''", "' x'"}


def test_a_vertexs_name_stays_text():
    game = GraphGame({"a": [MARKUP], MARKUP: ["a"]})
    board, start = set_up(game, "a")
    for figure in game_graph(game), board.draw(Scene((start,), clickable=True)):
        svg = ElementTree.fromstring(figure.html)
        assert MARKUP in "".join(svg.itertext()) and "<img" not in figure.html


@pytest.mark.parametrize("arcs", [SMALL, {"a": ["b", "c"], "b": ["c"]}], ids=["cycles", "none"])
def test_the_board_offers_each_successor_and_no_other_vertex(arcs):
    board, _ = set_up(game := GraphGame(arcs), "a")
    for vertex, successors in game.arcs.items():
        actions = board.draw(Scene(("a", vertex), clickable=True)).actions
        assert sorted(go.position for go in actions.values()) == sorted(successors)


def test_a_picture_of_a_move_stresses_that_move_and_not_the_replies():
    board, _ = set_up(GraphGame({"a": ["b"], "b": ["c", "d"]}), "a")

    def bold_arrows(**moment):
        return board.draw(Scene(("a", "b"), **moment)).html.count('stroke-width="3"')

    assert (bold_arrows(), bold_arrows(waiting=True)) == (1, 2)


def test_only_analysis_labels_the_board():
    game = GraphGame(SMALL)
    assert draw(game, "a").text == "A graph with a token on a, which can move to b or c"
    assert labels(draw(game, "a", analysis=True)) == dict(zip("abcdef", "DDNPNP"))


def test_a_large_graph_shows_what_can_be_reached_or_else_a_list():
    path = GraphGame({v: [v - 1] for v in range(1, 500)})
    near, far = (Playing.start(path, start).drawing() for start in (3, 499))
    assert "<svg" in near.html and "bold arrow" in near.text
    assert "<svg" not in far.html and "Click the position" in far.text
    assert [go.position for go in far.actions.values()] == [498]


def test_a_token_can_be_part_of_a_sum():
    drawing = Playing.start(Sum(GraphGame(SMALL), Nim()), ("b", 1), analysis=True).drawing()
    moves = {go.position for go in drawing.actions.values()}
    assert moves == {("b", (1,)), ("c", (1,)), ("b", (0,))} and "⚠" not in drawing.text

"""The boards of games that split: stones, paper, intervals and rugs."""

from random import Random

import pytest

from nimlib import LimitError, Nim, SplittingGame, Sum, draw
from nimlib.games.pieces import IntervalGame, LaskersNim, PaperGame, Rugs, SafeCuts
from nimlib.pictures.intervals import IntervalBoard
from nimlib.pictures.paper import PaperBoard
from nimlib.pictures.tartans import RugBoard
from nimlib.views.boards.base import Pick, Scene
from nimlib.views.boards.registry import set_up
from nimlib.views.boards.splitting import SplitBoard
from nimlib.widgets.playing import Playing


def game_of(rule):
    return type("Mine", (SplittingGame,), {"splits": lambda _, part: rule(part)})()


KAYLES = game_of(lambda n: [(a, n - t - a) for t in (1, 2) for a in range(n - t + 1)])
NO_ZEROS = game_of(lambda n: [[]] * (n > 0) + [[a, n - a] for a in range(1, n // 2 + 1)])
DOUBLING = game_of(lambda n: [(n - 1, n - 1), (n - 1,)] if n else [])
WORDY = game_of(lambda n: [] if n in (0, "end") else [(n - 1,), ("end", n - 1)])
BOOKINGS = IntervalGame([(0, 2), (1, 5), (2, 4), (2, 4), (4, 5), (5, 9), (6, 8)])
EXAMPLES = {
    "Lasker": (LaskersNim(), (3, 0, 3, 9), SplitBoard),
    "misère": (LaskersNim(misere=True), (2, 3), SplitBoard),
    "Kayles": (KAYLES, (4, 7), SplitBoard),
    "no zeros": (NO_ZEROS, (2, 2, 6), SplitBoard),
    "more stones": (DOUBLING, (3,), SplitBoard),
    "other parts": (WORDY, (4, 2), SplitBoard),
    "paper": (PaperGame(), [(6, 4)], PaperBoard),
    "safe cuts": (SafeCuts(), [(7, 4), (4, 5), (4, 5)], PaperBoard),
    "intervals": (BOOKINGS, [(0, 9)], IntervalBoard),
    "rugs": (Rugs(), [(1, 3), (3, 2)], RugBoard),
    "sum": (
        Sum(LaskersNim(), SafeCuts(), BOOKINGS, Rugs()),
        ((4,), [(6, 4)], [(0, 9)], [(2, 2)]),
        [SplitBoard, PaperBoard, IntervalBoard, RugBoard],
    ),
}
each_example = pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)


def histories(board, position, seed):
    random, history = Random(seed), (position,)
    yield history
    while options := list(board.game.options(history[-1])):
        yield (history := (*history, random.choice(options)))


def clickable(board, history):
    found, picks = set(), [None]
    for picked in picks:
        for action in board.draw(Scene(history, True, picked)).actions.values():
            if not isinstance(action, Pick):
                found.add(action.position)
            elif action.picked not in picks:
                picks.append(action.picked)
    return found


@each_example
def test_the_clickable_moves_are_the_options_and_each_has_its_own_words(example):
    board, position = set_up(*example)
    for history in (history for seed in (1, 2) for history in histories(board, position, seed)):
        options = set(board.game.options(history[-1]))
        assert clickable(board, history) == options
        assert len({board.describe(history[-1], after) for after in options}) == len(options)


@each_example
def test_following_the_lit_parts_makes_the_hinted_move(example):
    state = Playing.start(*example, opponent="human", analysis=True)
    while state.match.winner is None:
        state, moves = state.step("hint"), len(state.match.positions)
        after = state.hint.after
        while len(state.match.positions) == moves:
            figure = state.drawing()
            key = figure.html.split('data-lit="" data-key="')[1].split('"')[0]
            assert key != "hinted" and "⚠" not in figure.text
            state = state.step(key, figure.actions[key])
        assert state.match.position == after
    assert "Review." in state.drawing().text


def test_a_click_on_the_stones_does_what_it_shows():
    board, start = set_up(LaskersNim(), (2, 7), SplitBoard)
    actions = board.draw(Scene((start,), True)).actions
    assert (actions["stone:1:2"].position, actions["gap:1:2"].position) == ((2, 2), (2, 2, 5))
    actions = board.draw(Scene((start, (2, 2, 5)), True)).actions
    assert actions["stone:1:3"].position == (2, 2, 1) and "gap:1:2" not in actions
    assert board.describe((2, 2, 5), (2, 1, 1, 5)) == "split the second heap of 2 into 1 and 1"


@pytest.mark.parametrize(
    ("game", "named"),
    [
        (LaskersNim(), ["stone", "scissors"]),
        (game_of(lambda n: [(a, n - a) for a in range(1, n)]), ["scissors"]),
        (game_of(lambda n: [(n - 1,)] * (n > 0)), ["stone"]),
        (game_of(lambda n: [(1, 1, n - 2)] * (n > 2)), ["position"]),
    ],
)
def test_the_help_names_only_what_can_be_clicked(game, named):
    words = set_up(game, (1, 5), SplitBoard)[0].help.lower()
    assert [word for word in ("stone", "scissors", "position") if word in words] == named


def test_only_the_latest_split_is_marked():
    def marks(*history):
        board = SplitBoard(LaskersNim())
        return board.draw(Scene(history)).html.count("<path")

    assert marks((7,), (3, 4)) == marks((7,), (3, 4), (3, 2, 2)) == marks((7,)) + 1
    assert marks((7,), (3, 4), (3, 1)) == marks((7,))


def test_the_real_paper_game_is_not_shown_as_a_sum():
    assert PaperBoard(PaperGame()).table(((2, 2),)) is None


def test_only_the_moves_that_stones_cannot_show_have_buttons():
    def listed(game, position):
        actions = SplitBoard(game).draw(Scene((position,), True)).actions
        return [action.position for key, action in actions.items() if key.startswith("option")]

    assert listed(LaskersNim(), (250,)) == [] and not SplitBoard(LaskersNim()).hides_moves((250,))
    assert (1, 1) in listed(KAYLES, (3,)) and SplitBoard(KAYLES).hides_moves((250,))


@pytest.mark.parametrize(
    ("example", "rows"),
    [
        ((LaskersNim(), (3, 0, 4), SplitBoard), ["g(3) 100 4", "g(4) 011 3"]),
        ((SafeCuts(), [(6, 2), (4, 4)], PaperBoard), ["6 × 2 10 2", "4 × 4 01 1"]),
        ((BOOKINGS, [(0, 0), (5, 9)], IntervalBoard), ["stretch 5–9 1 1"]),
        ((Rugs(), [(2, 2)], RugBoard), ["head (2, 2) 11 3"]),
    ],
)
def test_the_analysis_has_the_value_of_each_part(example, rows):
    board, position = set_up(*example)
    assert [
        " ".join(line.split()) for line in repr(board.table(position)).splitlines()[:-1]
    ] == rows


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((Nim(), (3,), SplitBoard), "draws a SplittingGame"),
        ((SafeCuts(), [(4, 4)], SplitBoard), "whole numbers"),
        ((LaskersNim(), (3,), PaperBoard), r"a piece \(width, height\)"),
        ((PaperGame(), (7, 5), PaperBoard), r"a piece \(width, height\)"),
        ((game_of(lambda _: [[(1, 1)]]), [(2, 2)], PaperBoard), "only straight cuts"),
        ((game_of(lambda _: [[(1, 1)]]), [(0, 5)], IntervalBoard), "leaves two stretches"),
        ((BOOKINGS, [(0, 5), (4, 9)], IntervalBoard), "no overlap"),
        ((BOOKINGS, [(5, 0)], IntervalBoard), "must end after it starts"),
        ((Rugs(), [(0, 2)], RugBoard), "head"),
        ((Nim(), (3,), RugBoard), "draws Rugs"),
    ],
)
def test_what_cannot_be_drawn_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        draw(*arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        (LaskersNim(), (10**18,), SplitBoard),
        (SafeCuts(), [(200, 200)], PaperBoard),
        (BOOKINGS, [(0, 10**9)], IntervalBoard),
        (Rugs(), [(50, 50)], RugBoard),
    ],
)
def test_a_board_too_large_to_draw_names_its_limit(arguments):
    with pytest.raises(LimitError, match=r"limits\.board"):
        draw(*arguments)

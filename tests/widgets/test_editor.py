import tracemalloc

import oracle
import pytest
from bs4 import BeautifulSoup

from nimlib import HeapEditor, ImpartialGame, Nim, Octal, Subtraction, Wythoff


@pytest.mark.parametrize(
    ("label", "heaps"),
    [
        ("heap 2: cut to 1", (3, 1, 8)),
        ("heap 1: grow to 9", (9, 5, 8)),
        ("heap 3: one more", (3, 5, 9)),
        ("heap 3: one fewer", (3, 5, 7)),
        ("heap 1: remove", (5, 8)),
        ("add a heap", (3, 5, 8, 1)),
        ("take 2 stones from heap 3, leaving 6", (3, 5, 6)),
        ("heap 4: a part that has gone", (3, 5, 8)),
    ],
)
def test_a_click_changes_the_heaps_and_the_text_box(use, label, heaps):
    editor = HeapEditor((3, 5, 8))
    editor.click(label)
    assert editor.heaps == heaps
    assert use(editor, "Heaps").value == " ".join(map(str, heaps))


def test_down_to_no_heaps_and_back():
    editor = HeapEditor([0])
    editor.click("heap 1: one fewer")
    assert editor.heaps == (0,)
    editor.click("heap 1: remove")
    assert "loses. There are no moves left" in repr(editor)
    editor.click("add a heap")
    assert editor.heaps == (1,)


def test_one_edit_is_one_repaint_and_one_notice(use):
    editor, paints, notices = HeapEditor(), [], []
    editor._surface.observe(paints.append, "html")
    editor.observe(lambda change: notices.append(change["new"]), "heaps")
    use(editor, "Heaps", "７，９，１２，１５")
    assert (len(paints), notices) == (1, [(7, 9, 12, 15)])
    for part in "Heaps of 7, 9, 12 and 15", "nim-sum  1101  13", "wins", "3 winning moves":
        assert part in repr(editor)


def test_heaps_set_from_python_are_checked(use):
    editor = HeapEditor()
    editor.heaps = range(1, 4)
    assert use(editor, "Heaps").value == "1 2 3" and "loses" in repr(editor)
    with pytest.raises(ValueError, match="-1"):
        editor.heaps = [-1]
    assert editor.heaps == (1, 2, 3)


@pytest.mark.parametrize("text", ["3 -5 8", "3.5", "three", "1,000 2,000", "", "<b>1</b>"])
def test_a_typing_mistake_keeps_the_last_good_heaps(use, text):
    editor = HeapEditor((1, 2))
    good = repr(editor)
    box = use(editor, "Heaps", text)
    assert (editor.heaps, box.value) == ((1, 2), text)
    assert repr(editor).startswith("⚠") and repr(editor).endswith(good)
    assert "<b>1" not in editor.figure.html
    use(editor, "misère play", True)
    assert "⚠" not in repr(editor) and box.value == "1 2"


def test_misere_play_changes_the_verdict_but_not_the_game_passed_in(use):
    game = Nim()
    editor = HeapEditor((1, 1), game)
    assert "to move loses" in repr(editor)
    use(editor, "misère play", True)
    assert "to move wins" in repr(editor)
    assert editor.game.misere and not game.misere


def test_grouping(use):
    editor = HeapEditor((7,))
    assert "f-sky" not in editor.figure.html
    use(editor, "group in powers of two", True)
    assert editor.figure.html.count("f-sky") == 3


def test_a_subtraction_game_shows_its_rule_and_grundy_values():
    editor = HeapEditor((5, 6, 7), Subtraction({1, 3, 4}))
    assert "g(5)     11  3\ng(6)     10  2\ng(7)     00  0\nnim-sum  01  1" in repr(editor)
    assert "A move takes 1, 3 or 4 stones." in editor.figure.html


def test_a_winning_move_may_break_a_heap():
    editor = HeapEditor((5,), Octal("0.77"))
    editor.click("take 1 from the 5, leaving 2 and 2")
    assert editor.heaps == (2, 2)


def test_a_winning_move_points_at_its_stones():
    page = BeautifulSoup(HeapEditor((3, 5, 8)).figure.html, "html.parser")
    assert [part["data-shows"] for part in page.select("[data-shows]")] == ["size:2:6"]


def test_heaps_too_large_to_analyse_can_still_be_edited(use, limits):
    limits.positions = 50
    editor = HeapEditor((30, 40, 50), Subtraction({1, 2}))
    use(editor, "misère play", True)
    assert "nimlib.limits.positions" in repr(editor) and "to move" not in repr(editor)
    use(editor, "Heaps", "1")
    assert "⚠" not in repr(editor) and "to move loses" in repr(editor)


def test_a_long_paste_does_not_make_a_position_for_each_stone():
    editor = HeapEditor([15] * 20_001)
    tracemalloc.start()
    editor.click("heap 1: one fewer")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # a position is 0.16 MB, and there are 250 parts to click
    assert "The first 24 of 20,001 winning moves" in repr(editor)


def test_the_stored_form_is_a_still_picture():
    stored = HeapEditor()._repr_mimebundle_()
    page = BeautifulSoup(stored["text/html"], "html.parser")
    assert page.img["alt"] == "Heaps of 3, 5 and 8" and not page.select("svg, [data-key]")
    assert stored["text/plain"] == HeapEditor()._repr_mimebundle_()["text/plain"]


def test_only_heap_games_can_be_edited():
    with pytest.raises(ValueError, match="for heap games"):
        HeapEditor((1, 2), Wythoff())


def test_undo_goes_back_through_clicks_and_typing(use):
    editor = HeapEditor((3, 5, 8))
    editor.click("heap 1: remove")
    use(editor, "Heaps", "1 2")
    editor.heaps = [7]
    for heaps in (1, 2), (5, 8), (3, 5, 8), (3, 5, 8):
        use(editor, "Undo")
        assert editor.heaps == heaps and use(editor, "Heaps").value == " ".join(map(str, heaps))


@pytest.mark.parametrize("grouped", [False, True])
def test_no_size_of_heap_moves_a_control(grouped):
    def places(heaps):
        page = BeautifulSoup(HeapEditor(heaps, grouped=grouped).figure.html, "html.parser")
        parts = [page.find(attrs={"data-key": key}) for key in ("add", "more:0", "remove:0")]
        return page.svg["width"], *((part["x"], part["y"]) for part in parts)

    assert len({places(heaps) for heaps in ([0], [15], [16], [22], [100, 1], [10**30] * 13)}) == 1


class Squares(ImpartialGame):
    def options(self, n):
        return [n - k * k for k in range(1, n + 1) if k * k <= n]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("heaps", [4, (7,), (4, 6), (3, 4, 6)])
def test_a_learners_game_on_one_heap(use, heaps, misere):
    editor = HeapEditor(heaps, Squares())
    use(editor, "misère play", misere)
    start, search = editor.heaps, oracle.Search(oracle.subtraction({1, 4}), misere)
    moves = [move for key, move in editor.figure.actions.items() if key.startswith("winning")]
    assert {move.apply(start) for move in moves} == set(search.winning_moves(start))
    assert ("to move wins" in repr(editor)) == search.wins(start)
    assert type(editor.game) is Squares and editor.game.misere == misere


def test_a_learners_game_on_exactly_two_heaps():
    class Queen(ImpartialGame):
        def options(self, position):
            return oracle.wythoff(position)

    editor = HeapEditor((2, 2), Queen())
    editor.click("move to (1, 2)")
    assert editor.heaps == (1, 2) and "to move loses" in repr(editor)


@pytest.mark.parametrize("table", [{1: [0], 2: [0, 1]}, {(1,): [(0,)], (2,): [(0,), (1,)]}])
def test_rules_that_look_a_position_up_get_it_in_their_own_form(table):
    class LookedUp(ImpartialGame):
        def options(self, position):
            return table.get(position, [])

    assert LookedUp().sequence(2) == [0, 1, 2]
    editor = HeapEditor((0,), LookedUp())
    editor.heaps = [2]
    assert "to move wins" in repr(editor)


def collection(editor):
    return repr(editor).partition("Your collection:")[2].strip()


def test_an_editor_that_does_not_explain_says_who_wins_and_nothing_more():
    search = oracle.Search(oracle.nim)
    editor = HeapEditor((1, 1, 1), explain=False)
    for heaps in oracle.all_heaps(3, 4):
        editor.heaps = heaps
        assert ("A losing position!" in repr(editor)) != search.wins(heaps)
        assert not any(key.startswith("winning") for key in editor.figure.actions)
        for telling in "nim-sum", "balanced", "powers", "Winning":
            assert telling not in editor.figure.html


def test_it_collects_each_losing_position_once_and_undo_keeps_them():
    editor = HeapEditor((1, 4, 4), explain=False)
    assert "will appear here" in collection(editor)
    editor.click("heap 3: one more")
    for heaps in (5, 4, 1), (2, 4, 5), (2, 4, 6), (0, 6, 4, 2), (0, 0), (100, 100), [1] * 8:
        editor.heaps = heaps
    for _ in range(9):
        editor.undo()
    assert editor.heaps == (1, 4, 4) and collection(editor) == "1-4-5, 2-4-6"


def test_a_grouped_collection_shows_the_groups_and_leaves_the_pairing_to_the_reader():
    editor = HeapEditor((3, 5, 6), grouped=True, explain=False)
    assert collection(editor) == "Heaps in groups: 3 = 2 + 1; 5 = 4 + 1; 6 = 4 + 2."


def test_the_collection_follows_the_game():
    editor = HeapEditor((5, 6, 8), Subtraction({1, 3, 4}), explain=False)
    editor.heaps = (3, 4, 7)  # which loses in Nim, but not here
    assert collection(editor) == "5-6-8"

"""The board for a sum of games that are given by their values, with a card for each game."""

from itertools import pairwise
from typing import Any

from nimlib.games.hot import Cards
from nimlib.games.partizan import Game
from nimlib.games.sides import Turn
from nimlib.pictures.partizan import COLOURS, pretty
from nimlib.validation import brief
from nimlib.views.boards.base import Board, Go, Scene, check_board_size, key
from nimlib.views.canvas import XY, Canvas, Row, box, circle, label, narrow, path
from nimlib.views.figure import Figure, listing, stack

_WIDE, _GAP, _LEVEL = 108, 6, 44


def _depth(game: Game, level: int = 0) -> int | None:
    """Return the height of the game's tree, or None if it doesn't fit on a card."""
    if game.parts:
        return 0 if len(str(game)) <= (10, 5, 3)[level] else None
    depths = [_depth(g, level + 1) for g in game.left + game.right if level < 2]
    if len(depths) != 2 or not set(depths) <= {0, 1}:
        return None
    return 2 if 1 in depths else 1


def _tree(game: Game, at: XY, spread: float) -> str:
    if game.parts:
        return label(
            (at[0], at[1] + 5), pretty(game), size=16 if len(str(game)) < 3 else 13, bold=True
        )
    shapes = []
    for side, (option,) in enumerate((game.left, game.right)):
        sign = 2 * side - 1
        gap = 6 if option.parts else 0  # a line stops short of a label
        end = at[0] + sign * spread, at[1] + _LEVEL - gap
        middle = (at[0] + end[0]) / 2 + sign * 10, at[1] + _LEVEL / 2 - 7
        shapes += [path([at, end], COLOURS[side], 2), label(middle, "LR"[side], COLOURS[side], 13)]
        shapes.append(_tree(option, (end[0], at[1] + _LEVEL), 14))
    return "".join(shapes) + circle(at, 4, "ink")


def _require_fit(game: Game) -> int:
    depth = _depth(game)
    if depth is None:
        raise ValueError(
            f"{brief(game)} does not fit on a card, which has room for one option a side, "
            'two moves deep, and short numbers. Give board="list" to play it.'
        )
    return depth


def _face(game: Game, at: XY, tall: float) -> str:
    x, y = at
    top = y if game.parts else y - tall / 2 + 16
    tree = _tree(game, (x, top), 22 if _depth(game) == 2 else 26)
    return box(at, (_WIDE, tall), "tile", "line", round_=10) + tree


def card(given: Any) -> Figure:
    """Draw a small game's tree on a card. `given` is a `Game`, or text such as "{3|-1}"."""
    game = Game.of(given)
    canvas = Canvas()
    tall = 42 + _LEVEL * (_require_fit(game) or 1)
    canvas.add(_face(game, (_WIDE / 2 + 2, tall / 2 + 2), tall))
    return canvas.figure(_WIDE + 4, tall + 4, f"The tree of {pretty(game)}", 1.25)


def _moved(before: Turn, after: Turn) -> tuple[int | None, Game]:
    cards: Cards = before.position
    return next(
        move for move in cards.choices(before.side) if cards.played(*move) == after.position
    )


class CardBoard(Board):
    """The board for `Cards`: a card for each game, and a last one for the total of the numbers.

    Use it as in `play(Cards("{3|-1}", "{1|0}"), board=CardBoard)`.
    """

    help = "Click a card to move in it. A game that becomes a number is added to the last card."

    def check(self, position: Any) -> None:
        cards = position.position if self.sided else self.game
        if not isinstance(cards, Cards):
            raise ValueError(
                f"This board is for Cards, such as Cards('{{1|0}}'), not {brief(cards)}."
            )
        check_board_size(len(cards.cards), "cards")
        for game in filter(None, cards.cards):
            _require_fit(game)

    def draw(self, scene: Scene) -> Figure:
        turn = scene.position
        canvas = Canvas(scene.clickable)
        cards = turn.position.cards
        last = len(turn.position.cards)
        depths = [_depth(game) or 1 for game in filter(None, scene.history[0].position.cards)]
        tall = 42 + _LEVEL * max(depths, default=1)
        size = _WIDE, tall
        per_line = min(last + 1, 3 if narrow.get() else 6)
        row = Row((_WIDE / 2 + 2, tall / 2 + 2), (_WIDE + _GAP, tall + _GAP), per_line)
        moves = (pair for pair in pairwise(scene.history) if pair[0].position != pair[1].position)
        results = dict(_moved(*pair) for pair in moves)
        for index, game in enumerate(cards):
            if game is not None:
                canvas.add(_face(game, row[index], tall))
                continue
            canvas.add(box(row[index], size, "", "line", round_=10))
            if index in results:
                canvas.add(label(row[index], f"became {pretty(results[index])}", "soft", 13))
        x, y = row[last]
        number = pretty(brief(turn.position.number))
        canvas.add(box((x, y), size, "tile", "soft", round_=10))
        canvas.add(label((x, y - 20), "the number", "soft", 13))
        canvas.add(label((x, y + 10), number, size=min(24, 150 / len(number)), bold=True))
        drawn = set()
        choices = dict(turn.position.choices(turn.side) if scene.clickable else ())
        for chosen, option in choices.items():
            place = last if chosen is None else chosen
            after = turn.to(turn.position.played(chosen, option))
            canvas.target(
                key("card", place), self.describe(turn, after), Go(after), row[place], size
            )
            drawn.add(after)
        width, height = per_line * (_WIDE + _GAP) - 2, row.lines(last + 1) * (tall + _GAP) - 2
        picture = canvas.figure(width, height, f"Cards with {self.name(turn)}")
        return stack(picture, self.other_moves(scene, drawn, "Other moves:"))

    def name(self, position: Turn) -> str:
        cards = map(pretty, filter(None, position.position.cards))
        return listing([*cards, f"the number {pretty(position.position.number)}"])

    def describe(self, before: Turn, after: Turn) -> str:
        index, option = _moved(before, after)
        if index is None:
            return f"move in the number, to {pretty(option)}"
        return f"move in {pretty(before.position.cards[index])}, to {pretty(option)}"

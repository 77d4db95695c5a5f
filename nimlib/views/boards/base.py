"""What a board is: a drawing of a position whose clickable parts carry their meaning."""

from collections.abc import Callable, Container
from itertools import islice
from typing import Any, NamedTuple

from nimlib.budget import limits, refusal
from nimlib.games.sides import Alternating, PartizanPosition, Turn
from nimlib.validation import brief
from nimlib.views.figure import Figure, buttons, paragraph, stack
from nimlib.views.tables import XorTable

MOST_MOVES = 400
PASS = "make a move that changes nothing"


class Go(NamedTuple):
    """A click that completes a move."""

    position: Any


class GoLater(NamedTuple):
    """The same, where making the position for every part would be slow."""

    make: Callable[[], Any]

    @property
    def position(self) -> Any:
        return self.make()


class Pick(NamedTuple):
    """A click that is part of a move. It comes back to the board as `Scene.picked`."""

    picked: Any


class Clicks(NamedTuple):
    """How to make a move: the ids of the parts to click, and the same in a sentence."""

    keys: tuple[str, ...] = ()
    words: str = "Click where the board is lit."


class Scene(NamedTuple):
    history: tuple[Any, ...]
    """The positions so far. The first fixes the layout, and the last is the one to draw."""
    clickable: bool = False
    picked: Any = None
    analysis: bool = False
    waiting: bool = False
    """The computer is about to move: keep the room that the clickable parts take."""

    @property
    def position(self) -> Any:
        return self.history[-1]

    @property
    def previous(self) -> Any:
        return self.history[-2:][0]

    @property
    def in_play(self) -> bool:
        """Is this a moment of a game, rather than a picture of one position?"""
        return self.clickable or self.waiting or len(self.history) > 1


class Board:
    """The board for any game: the position in words, and a button for each move.

    For a board of your own, subclass this and write `draw` and `help`.
    """

    help = "Click the position to move to."
    rule = ""
    """What a player must keep in mind, and the picture does not show."""

    def __init__(self, game: Any) -> None:
        self.sided = isinstance(game, PartizanPosition)
        """Do the players have different moves, as Left and Right? Then positions are `Turn`s."""
        self.game: Any = Alternating() if self.sided else game

    def check(self, position: Any) -> None:
        """Raise a ValueError if this board cannot draw a game that starts here."""

    def draw(self, scene: Scene) -> Figure:
        return stack(paragraph(self.name(scene.position), "Position:"), self.other_moves(scene))

    def other_moves(
        self, scene: Scene, drawn: Container[Any] = (), lead: str = ""
    ) -> Figure | None:
        """A button for each legal move that the picture does not offer."""
        listed = self._listed(scene.position) if scene.clickable else []
        moves = [move for move in dict.fromkeys(listed[:MOST_MOVES]) if move not in drawn]
        parts = {f"option:{n}": (self.name(move), Go(move)) for n, move in enumerate(moves)}
        more = paragraph(f"Only the first {MOST_MOVES} moves are listed.")
        return stack(buttons(parts, lead), more if listed[MOST_MOVES:] else None) if moves else None

    def hides_moves(self, position: Any) -> bool:
        """Are there moves that cannot be clicked?"""
        return type(self).draw is Board.draw and len(self._listed(position)) > MOST_MOVES

    def clicks(self, before: Any, after: Any) -> Clicks:
        """With no ids, the move is one click, on the part whose action is `Go(after)`."""
        return Clicks()

    def name(self, position: Any) -> str:
        return brief(position.position if isinstance(position, Turn) else position)

    def describe(self, before: Any, after: Any) -> str:
        """The move, as an instruction."""
        return f"move to {self.name(after)}"

    def table(self, position: Any) -> XorTable | None:
        """The values whose xor decides the position, if there are such."""
        return None

    def _listed(self, position: Any) -> list[Any]:
        return list(islice(self.game.checked_options(position), MOST_MOVES + 1))


def key(kind: str, *numbers: int) -> str:
    """The id of a part, such as "cut:0:2"."""
    return ":".join([kind, *(str(n % 10**18) for n in numbers)])  # a heap may be too long to print


def require_room(cells: int, what: str) -> None:
    if cells > limits.board:
        raise refusal(f"A board of {brief(cells)} {what} is too large to draw", "board")

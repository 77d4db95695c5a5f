"""The widgets as a notebook makes them."""

from collections.abc import Iterable
from typing import Any

import traitlets

from nimlib.games.impartial import ImpartialGame
from nimlib.validation import Heaps
from nimlib.views.boards.registry import Choice
from nimlib.views.figure import Frame
from nimlib.widgets import coin_row, editor, stepper
from nimlib.widgets.frames import Frames
from nimlib.widgets.host import NotebookWidget
from nimlib.widgets.playing import Playing


class Play(NotebookWidget):
    @property
    def position(self) -> Any:
        return self._session.state.match.position

    def move(self, position: Any) -> None:
        """Move to `position`, and let the computer answer."""
        self._session.act("move", position)

    def new_game(self) -> None:
        self._session.act("new")

    def undo(self) -> None:
        """Take back the last move by a person, with the computer's answer to it."""
        self._session.act("undo")

    def hint(self) -> None:
        self._session.act("hint")


def play(
    game: Any,
    position: Any = None,
    *,
    opponent: str = "perfect",
    first: str = "you",
    analysis: bool = False,
    large: bool = False,
    board: Choice = None,
    seed: int | None = None,
    review: bool = True,
) -> Play:
    """A playable board.

    `opponent` is "perfect", "fallible" or "human", and `first` is "you" or "opponent". `large`
    suits a projector. A `Hackenbush` or `Domineering` needs no `position`, and you play Left.
    With `review=False`, a finished game gets no review, which could give a puzzle away.
    """
    widget = Play(Playing.start(game, position, board, opponent, first, analysis, seed, review))
    if large:
        widget.add_class("nim-large")
    return widget


class HeapEditor(NotebookWidget):
    """Heaps to edit, with their analysis. `heaps` can be read, set and observed."""

    heaps: Any = traitlets.Any(())

    def __init__(
        self,
        heaps: Iterable[int] | int | str = (3, 5, 8),
        game: ImpartialGame | None = None,
        grouped: bool = False,
    ) -> None:
        super().__init__(editor.Editing.start(heaps, game, grouped))

    @property
    def game(self) -> ImpartialGame:
        game: ImpartialGame = self._session.state.played
        return game

    def undo(self) -> None:
        self._session.act("undo")

    @traitlets.validate("heaps")
    def _read_heaps(self, proposal: Any) -> Heaps:
        return editor.read_heaps(proposal["value"])

    @traitlets.observe("heaps")
    def _heaps_set(self, change: Any) -> None:
        if self.heaps != self._session.state.heaps:
            self._session.act("heaps", self.heaps)

    def _publish(self) -> None:
        super()._publish()
        self.heaps = self._session.state.heaps


class Stepper(NotebookWidget):
    """Each heap takes two steps: its options, then its value. `outcomes` shows P and N instead."""

    def __init__(
        self, moves: Iterable[int] | str = (1, 3, 4), heap: int = 0, outcomes: bool = False
    ) -> None:
        super().__init__(stepper.Stepping.start(moves, heap, outcomes))


class CoinRow(NotebookWidget):
    """A row of coins to play. A move takes one from either end, and the higher score wins."""

    def __init__(self, coins: Iterable[int]) -> None:
        super().__init__(coin_row.Collecting.start(coins))


def step_through(frames: Iterable[Frame]) -> NotebookWidget:
    """Pictures shown one at a time, from a list of (caption, picture)."""
    return NotebookWidget(Frames.start(frames))

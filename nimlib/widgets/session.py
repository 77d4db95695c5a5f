"""A widget is a state and a step. A session keeps the present state, for any host to show."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextvars import copy_context
from time import monotonic
from typing import Any, NamedTuple, Self

from nimlib.games.memory import ask
from nimlib.games.old_classes import OldClassWarning, board_notice
from nimlib.games.snapshot import Snapshot, changeable_parts
from nimlib.views.canvas import narrow
from nimlib.views.figure import Figure, complaint, panel, paragraph, stack

_QUICK = 1.0  # seconds; a slower board isn't drawn again just to see if it would look different


class Control(NamedTuple):
    """A control above the drawing. Using it is the action `key`, with its new value."""

    kind: str
    """One of "button", "menu", "check" and "text"."""
    key: str
    label: str
    value: Any = None
    choices: Mapping[str, str] | None = None
    """For a menu: the words for each value."""
    example: str = ""
    width: int | None = None
    shown: bool = True


class State(ABC):
    """A value that never changes. Subclasses are frozen dataclasses."""

    @abstractmethod
    def step(self, action: str, value: Any = None) -> Self:
        """The state after an action: a control's id and value, or a part's id and meaning."""

    @abstractmethod
    def drawing(self) -> Figure: ...

    @abstractmethod
    def controls(self) -> list[list[Control]]: ...

    def still(self) -> Figure | None:
        """What a picture that takes no clicks should add to the drawing."""
        return None

    def scene(self) -> object:
        """What a click is about. When it changes, clicks aimed at the old drawing are dropped."""
        return None

    def then(self) -> str:
        """An action that follows by itself, once the person has seen this state."""
        return ""

    def focus(self) -> str:
        """Where the keyboard goes in a new scene: a control's id, "drawing", or nowhere."""
        return ""

    def subject(self) -> Any:
        """The game whose rules it shows. When they change, the action is "rules".

        If we can't tell whether they have, it's "recheck", which should keep all that still holds.
        """
        return None

    def position(self) -> Any:
        """The position of that game that it shows."""
        return None


class Session:
    def __init__(self, state: State, on_change: Callable[[], None] = lambda: None) -> None:
        self.scene = 0
        """The number of the present scene. A click says which one it was aimed at."""
        self.paced = False
        """Is someone watching, who will ask for each `State.then` in good time?"""
        self.narrow = narrow.get()
        """Is the page a phone's?"""
        self.problem: Figure | None = None
        self._rules: Snapshot | None = None
        self._seconds = 0.0
        """How long the last step and its drawing took."""
        self.state: Any
        self.state, self._drawing = self._advance(state)
        self._note_rules()
        self._settled = self.state, self._drawing
        self._on_change = on_change

    @property
    def figure(self) -> Figure:
        notice = panel("bad", paragraph(self._notice, "⚠")) if self._notice else None
        return stack(
            stack(self.problem, notice, wrap='<div class="nim-problem">{}</div>'), self._drawing
        )

    @property
    def html(self) -> str:
        then, focus = self.state.then(), self.state.focus()
        cues = f'data-scene="{self.scene}" data-then="{then}" data-focus="{focus}"'
        return f"<i hidden {cues}></i>{self.figure.html}"

    def act(self, action: str, value: Any = None, pause: bool = False) -> None:
        """Take a step, and unless `pause` those that follow. After an error, all is as it was."""
        try:
            state, drawing = self._advance(self.state, action, value, pause)
        except BaseException:
            if self.state.then():  # the computer could not answer, so the move is taken back
                self._show(*self._settled)
            raise
        self._show(state, drawing)

    def attempt(self, action: str, value: Any = None, pause: bool = False) -> None:
        """`act`, with an error shown in the drawing. From a callback it would reach only a log."""
        try:
            self.act(action, value, pause)
        except Exception as error:  # it may come from the rules that a learner wrote
            self.problem = complaint(error)
            self._note_rules()
            self._on_change()

    def receive(self, message: Mapping[str, Any]) -> None:
        """What surface.js sends: a click, or how much room it has."""
        self.paced = True  # only a page that is showing the widget sends messages
        if message.get("narrow", self.narrow) != self.narrow:
            self.narrow = not self.narrow
            self._show(*self._advance(self.state, pause=True))
        self.click(message.get("key", ""), message.get("scene", -1))

    def click(self, key: str, scene: int) -> None:
        """A click from the page. It counts only if it was aimed at the present scene."""
        if scene == self.scene and (
            key in self._drawing.actions or key and key == self.state.then()
        ):
            self.attempt(key, self._drawing.actions.get(key), self.paced)

    def follow_rules(self) -> None:
        """Draw again if the game's rules have changed since the last drawing."""
        if self._rules is None:
            return
        changed = self._rules.changed() or board_notice(self.state.subject()) != self._notice
        if changed or not self._rules.complete:
            # The board has a notice of its own for an old class.
            with warnings.catch_warnings(action="ignore", category=OldClassWarning):
                if changed or self._would_look_different():
                    self.scene += 1
                    self.attempt("rules")

    def _would_look_different(self) -> bool:
        """Rules that can't be compared may have changed unseen, and only a new drawing can tell."""
        if self._seconds > _QUICK:
            return False
        try:
            _, drawing = self._advance(self.state, "recheck", pause=True)
        except Exception as error:  # it may come from the rules that a learner wrote
            return self.problem is None or self.problem.text != complaint(error).text
        finally:
            self._note_rules()  # running them may have changed them, if they keep a log, say
        return drawing.html != self._drawing.html

    def _advance(
        self, start: State, action: str | None = None, value: Any = None, pause: bool = False
    ) -> tuple[State, Figure]:
        """The next state and its drawing. It's all one question, so they share their searches."""

        def work() -> tuple[State, Figure]:
            state = start if action is None else start.step(action, value)
            while not pause and (following := state.then()):
                state = state.step(following)
            context = copy_context()
            context.run(narrow.set, self.narrow)
            return state, context.run(state.drawing)

        began = monotonic()
        try:
            return ask(start.subject(), work)
        finally:
            self._seconds = monotonic() - began

    def _show(self, state: State, drawing: Figure) -> None:
        self.scene += state.scene() != self.state.scene()
        self.state, self._drawing, self.problem = state, drawing, None
        if not state.then():
            self._settled = state, drawing
        self._note_rules()
        self._on_change()

    def _note_rules(self) -> None:
        game = self.state.subject()
        self._notice = board_notice(game)
        if game is not None:
            parts = changeable_parts(self.state.position())
            if self._rules is None or self._rules.changed() or not self._rules.has(parts):
                self._rules = Snapshot(game, *parts)

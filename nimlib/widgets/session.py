"""A widget is a state and a step. A session keeps the present state, for any host to show."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextvars import copy_context
from typing import Any, NamedTuple, Self

from nimlib.games.memory import OldClassWarning, present_rules, superseded
from nimlib.views.canvas import narrow
from nimlib.views.figure import Figure, complaint, panel, paragraph, stack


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
        """The game whose rules it shows. When they change, the action is "rules"."""
        return None


class Session:
    def __init__(self, state: State, on_change: Callable[[], None] = lambda: None) -> None:
        while action := state.then():
            state = state.step(action)
        self.state: Any = state
        self.scene = 0
        """The number of the present scene. A click says which one it was aimed at."""
        self.paced = False
        """Is someone watching, who will ask for each `State.then` in good time?"""
        self.narrow = narrow.get()
        """Is the page a phone's?"""
        self.problem: Figure | None = None
        self._drawing = self._draw(state)
        self._note_rules()
        self._settled = state, self._drawing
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
            state = self.state.step(action, value)
            while state.then() and not pause:
                state = state.step(state.then())
            drawing = self._draw(state)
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
            self._show(self.state, self._draw(self.state))
        self.click(message.get("key", ""), message.get("scene", -1))

    def click(self, key: str, scene: int) -> None:
        """A click from the page. It counts only if it was aimed at the present scene."""
        if scene == self.scene and (
            key in self._drawing.actions or key and key == self.state.then()
        ):
            self.attempt(key, self._drawing.actions.get(key), self.paced)

    def follow_rules(self) -> None:
        """Draw again if the game's rules have changed since the last drawing."""
        if self._rules and (
            self._rules.changed() or superseded(self.state.subject()) != self._notice
        ):
            self.scene += 1
            with warnings.catch_warnings(action="ignore", category=OldClassWarning):
                self.attempt("rules")  # the board shows that notice itself

    def _draw(self, state: State) -> Figure:
        rules = None if state.subject() is None else present_rules(state.subject())
        context = copy_context()
        context.run(narrow.set, self.narrow)
        drawing = context.run(state.drawing)
        if rules:
            rules.refuse_iterators()
        return drawing

    def _show(self, state: State, drawing: Figure) -> None:
        self.scene += state.scene() != self.state.scene()
        self.state, self._drawing, self.problem = state, drawing, None
        if not state.then():
            self._settled = state, drawing
        self._note_rules()
        self._on_change()

    def _note_rules(self) -> None:
        game = self.state.subject()
        self._rules = None if game is None else present_rules(game)
        self._notice = superseded(game)

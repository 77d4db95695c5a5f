"""A widget is a `State` that each action replaces with a new one.

A `Session` holds the current state and its drawing. It knows nothing about Jupyter, so a notebook
and the web book can both show it.
"""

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
from nimlib.views.figure import Figure, error_panel, panel, paragraph, stack

_QUICK = 1.0  # seconds; a slower board isn't drawn again just to see if it would look different


class Control(NamedTuple):
    """A button, menu, checkbox or text box that goes with the drawing.

    When it's used, the state's `step` is called with `key` and the control's new value.
    """

    kind: str
    """One of "button", "menu", "check" and "text"."""
    key: str
    label: str
    value: Any = None
    choices: Mapping[str, str] | None = None
    """For a menu, the words to show for each value."""
    example: str = ""
    """For a text box, the placeholder to show while it's empty."""
    width: int | None = None
    shown: bool = True
    setting: bool = False
    """Whether it's out of sight until "Settings" is pressed."""
    primary: bool = False
    """For a button, whether to make it stand out as the natural thing to press now."""


class State(ABC):
    """Everything about a widget at one moment. Subclasses are frozen dataclasses."""

    @abstractmethod
    def step(self, action: str, value: Any = None) -> Self:
        """Return the state that follows an action.

        For a control, `action` is its key and `value` is its new value. For a click on the drawing,
        they are the part's id and its entry in `Figure.actions`.
        """

    @abstractmethod
    def drawing(self) -> Figure:
        """Draw this state. `views.stage` can arrange the drawing around the controls."""

    @abstractmethod
    def controls(self) -> list[list[Control]]:
        """Return the rows of controls. Any settings among them go behind one more button."""

    def still(self) -> Figure | None:
        """Return anything to add to the drawing when it's stored and can't be clicked."""
        return None

    def scene(self) -> object:
        """Return a value that changes whenever clicks on the old drawing should be ignored."""
        return None

    def then(self) -> str:
        """Return the action that follows automatically, such as the computer's reply, or ""."""
        return ""

    def focus(self) -> str:
        """Say what gets the keyboard's focus in a new scene: a control's key, "drawing" or ""."""
        return ""

    def steps_left(self) -> tuple[int, int]:
        """Return how many times a deck may send "back", and "next", before it leaves the widget."""
        return 0, 0

    def subject(self) -> Any:
        """Return the game that the widget shows, so that the session can watch its rules.

        When they change, the session sends the action "rules". If it can't tell whether they have,
        it sends "recheck", which should keep everything that's still right.
        """
        return None

    def position(self) -> Any:
        """Return the position of that game that the widget shows."""
        return None


class Session:
    """Holds a widget's current state and drawing, and calls `on_change` when they change."""

    def __init__(self, state: State, on_change: Callable[[], None] = lambda: None) -> None:
        self.scene = 0
        """The number of the current scene. Each click says which scene it was aimed at."""
        self.paced = False
        """Whether a page is showing the widget. If so, it asks for `State.then` after a pause."""
        self.narrow = narrow.get()
        """Whether that page is on a phone."""
        self.problem: Figure | None = None
        """The error from the last action, if it failed."""
        self._press = 0
        """The page's number for the last press of a deck's "back" or "next" that we handled."""
        self._rules: Snapshot | None = None
        self._seconds = 0.0
        """How long the last step and its drawing took."""
        self.state: Any
        self.state, self._drawing = self._advance(state)
        self._note_rules()
        self._settled = self.state, self._drawing
        """The last state in which it was a person's turn to act, and its drawing."""
        self._on_change = on_change

    @property
    def figure(self) -> Figure:
        notice = panel("bad", paragraph(self._notice, "⚠")) if self._notice else None
        problems = stack(stack(self.problem, notice), wrap='<div class="nim-problem">{}</div>')
        return stack(problems, self._drawing)

    @property
    def html(self) -> str:
        """The drawing for surface.js, after a hidden element that tells it about the state."""
        then = self.state.then()
        focus = self.state.focus()
        back, ahead = self.state.steps_left()
        cues = (
            f'data-scene="{self.scene}" data-then="{then}" data-focus="{focus}" '
            f'data-back="{back}" data-next="{ahead}" data-press="{self._press}"'
        )
        return f"<i hidden {cues}></i>{self.figure.html}"

    def act(self, action: str, value: Any = None, pause: bool = False) -> None:
        """Carry out an action, and then any automatic ones that follow, unless `pause` is true.

        If there's an error, it's raised and the action has no effect.
        """
        try:
            state, drawing = self._advance(self.state, action, value, pause)
        except BaseException:
            if self.state.then():  # the computer could not answer, so the move is taken back
                self._show(*self._settled)
            raise
        self._show(state, drawing)

    def attempt(self, action: str, value: Any = None, pause: bool = False) -> None:
        """Like `act`, but show any error in the drawing, where the learner will see it."""
        try:
            self.act(action, value, pause)
        except Exception as error:  # it may come from the rules that a learner wrote
            self.problem = error_panel(error)
            self._note_rules()
            self._on_change()

    def receive(self, message: Mapping[str, Any]) -> None:
        """Handle a message from surface.js, which reports a click, a step or the page's width."""
        self.paced = True  # only a page that is showing the widget sends messages
        if message.get("narrow", self.narrow) != self.narrow:
            self.narrow = not self.narrow
            self._show(*self._advance(self.state, pause=True))
        if "step" in message:
            self._press = int(message["press"])
            self.attempt(message["step"])
        self.click(message.get("key", ""), message.get("scene", -1))

    def click(self, key: str, scene: int) -> None:
        """Handle a click from the page, unless it was aimed at an earlier scene."""
        if scene != self.scene:
            return
        is_automatic = bool(key) and key == self.state.then()
        if key in self._drawing.actions or is_automatic:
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
            return self.problem is None or self.problem.text != error_panel(error).text
        finally:
            self._note_rules()  # running them may have changed them, if they keep a log, say
        return drawing.html != self._drawing.html

    def _advance(
        self, start: State, action: str | None = None, value: Any = None, pause: bool = False
    ) -> tuple[State, Figure]:
        """Return the next state and its drawing. Both are one `ask`, so they share searches."""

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
        if state.scene() != self.state.scene():
            self.scene += 1
        self.state, self._drawing, self.problem = state, drawing, None
        if not state.then():
            self._settled = state, drawing
        self._note_rules()
        self._on_change()

    def _note_rules(self) -> None:
        """Record the game's rules as they are now, so that we can notice when they change."""
        game = self.state.subject()
        self._notice = board_notice(game)
        if game is not None:
            parts = changeable_parts(self.state.position())
            if self._rules is None or self._rules.changed() or not self._rules.has(parts):
                self._rules = Snapshot(game, *parts)

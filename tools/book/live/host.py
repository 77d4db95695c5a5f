"""Runs in Pyodide: hosts a page's sessions, as nimlib/widgets/host.py does a notebook's."""

import ast
import json
from contextlib import redirect_stdout
from contextvars import copy_context
from io import StringIO
from typing import Any

import nimlib
from nimlib.course.questions.drilling import Drilling
from nimlib.views.canvas import narrow
from nimlib.widgets.coin_row import Collecting
from nimlib.widgets.editor import Editing
from nimlib.widgets.frames import Frames
from nimlib.widgets.playing import Playing
from nimlib.widgets.session import Session, State
from nimlib.widgets.stepper import Stepping

_sessions: dict[str, Session] = {}


def _play(
    game: Any, position: Any = None, *, large: bool = False, board: Any = None, **options: Any
) -> Playing:
    return Playing.start(game, position, board, **options)


# Here the names that make a notebook's widgets give only their states.
vars(nimlib).update(
    play=_play,
    HeapEditor=Editing.start,
    Stepper=Stepping.start,
    CoinRow=Collecting.start,
    Drill=Drilling.start,
    step_through=Frames.start,
)


def start(code: str, on_phone: bool) -> Session:
    """The session for code that ends with a widget."""
    context = copy_context()
    context.run(narrow.set, on_phone)
    return context.run(_run, ast.parse(code).body)


def _run(body: list[Any]) -> Session:
    names = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        exec(compile(ast.Module(body[:-1], []), "lesson", "exec"), names)
        shown = eval(compile(ast.Expression(body[-1].value), "lesson", "eval"), names)
    return Session(shown if isinstance(shown, State) else shown.state)  # or an exercise's result


def view(session: Session) -> dict[str, Any]:
    """What the page shows of a session."""
    controls = [[control._asdict() for control in row] for row in session.state.controls()]
    return {"html": session.html, "controls": controls, "refused": session.problem is not None}


def answer(request: str) -> str:
    """Act on a message from live.js, and return the widget's new view. Both are JSON."""
    message = json.loads(request)
    if message["id"] not in _sessions:
        _sessions[message["id"]] = start(message["code"], message["narrow"])
    session = _sessions[message["id"]]
    session.receive(message)
    if "control" in message:
        session.attempt(message["control"], message.get("value"), pause=True)
    return json.dumps(view(session))

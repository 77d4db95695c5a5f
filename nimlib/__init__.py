"""The games, pictures, widgets and exercises behind the nim-course lessons.

Each name is imported on first use, so that a judge never waits for pandas or the widgets.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

_MODULES = {
    "budget": ["LimitError", "limits"],
    "parsing": ["parse_heaps", "parse_moves"],
    "judges": ["judge"],
    "games.nimbers": ["mex", "nim_product", "nim_sum"],
    "games.search": ["CycleError"],
    "games.impartial": ["ImpartialGame"],
    "games.nim": ["Nim"],
    "games.subtraction": ["Subtraction"],
    "games.octal": ["GrundysGame", "Octal"],
    "games.wythoff": ["Wythoff"],
    "games.staircase": ["Staircase"],
    "games.coins": ["MockTurtles", "Ruler", "TurningCorners", "TurningTurtles"],
    "games.partizan": ["Game"],
    "games.hackenbush": ["Hackenbush"],
    "games.domineering": ["Domineering"],
    "views.tables": ["xor_table"],
    "views.boards": ["draw"],
    "views.figure": ["gallery"],
    "views.graphs": ["game_graph"],
    "views.plots": ["plot_grid", "plot_growth", "plot_values"],
    "views.strips": ["value_strip"],
    "widgets.editor": ["HeapEditor"],
    "widgets.play": ["play"],
    "widgets.stepper": ["Stepper"],
    "widgets.drill": ["Drill"],
    "exercises": ["exercise"],
    "classroom.progress": ["progress"],
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'nimlib' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"nimlib.{_HOME[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__

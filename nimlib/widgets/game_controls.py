"""The controls that every game against the computer has."""

from collections.abc import Mapping

from nimlib.widgets.session import Control

STARTERS = {"you": "you", "opponent": "opponent"}


def game_controls(
    opponent: str, opponents: Mapping[str, str], first: int, analysis: bool, over: bool
) -> list[Control]:
    """Return a game's buttons and settings. `first` is the player who starts, and 0 is you."""
    return [
        Control("button", "undo", "Undo"),
        Control("button", "hint", "Hint"),
        Control("button", "new", "New game", primary=over),
        Control("menu", "opponent", "Against", opponent, opponents, setting=True),
        Control("menu", "first", "First move", list(STARTERS)[first], STARTERS, setting=True),
        Control("check", "analysis", "analysis", bool(analysis), setting=True),
    ]

"""An import path of the first release."""

from nimlib.checking.puzzles import *  # noqa: F403

"""An import path of the first release."""

from nimlib.checking.program import *  # noqa: F403

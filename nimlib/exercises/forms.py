"""An import path of the first release."""

from nimlib.checking.forms import *  # noqa: F403

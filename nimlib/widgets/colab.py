"""What Google Colab needs before it will show one of our widgets."""

import sys
from typing import Any

from nimlib.views.still import WIDGET_VIEW

_OUTPUT_MODULE = "google.colab.output"


def is_running() -> bool:
    """Is this one of Colab's kernels? They import Colab's own modules as they start."""
    return _OUTPUT_MODULE in sys.modules


def view_metadata() -> dict[str, Any]:
    """The metadata that has a view drawn by Colab's manager for custom widgets.

    Colab's usual manager knows only the standard controls. anywidget adds the same metadata to its
    own views, but not to a box that holds one.
    """
    output = sys.modules[_OUTPUT_MODULE]
    output.enable_custom_widget_manager()
    manager = {"url": output._widgets._installed_url}  # Colab has no public name for this
    return {WIDGET_VIEW: {"colab": {"custom_widget_manager": manager}}}

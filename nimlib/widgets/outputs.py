"""The outputs that a notebook gets for a widget."""

from typing import Any

from IPython.display import publish_display_data

from nimlib.views.still import WIDGET_VIEW
from nimlib.widgets import colab


def publish(bundle: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Display the still picture and the live widget as two outputs. `views.still` says why.

    Colab gets only the widget, because nothing there would hide the picture.
    """
    picture = dict(bundle)
    view = {WIDGET_VIEW: picture.pop(WIDGET_VIEW)}
    if colab.is_running():
        _display(view | {"text/plain": picture["text/plain"]}, metadata | colab.view_metadata())
    else:
        _display(picture, metadata)
        _display(view, {})


def _display(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    publish_display_data(data, metadata)  # type: ignore[no-untyped-call]

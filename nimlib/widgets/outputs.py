"""The outputs that a notebook gets for a widget."""

from typing import Any

from IPython.display import publish_display_data

from nimlib.views.still import WIDGET_VIEW


def publish(bundle: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Display the still picture and the live widget as two outputs. `views.still` says why."""
    picture = dict(bundle)
    view = {WIDGET_VIEW: picture.pop(WIDGET_VIEW)}
    publish_display_data(picture, metadata)  # type: ignore[no-untyped-call]
    publish_display_data(view)  # type: ignore[no-untyped-call]

"""The picture that stands in for a widget wherever its kernel is missing.

JupyterLab saves a widget as a reference into the kernel, which reopens as "model not found". So a
widget is shown as two outputs, this picture and then the reference. The picture's style sheet hides
the first if the second came alive, and the second if it did not. A notebook that is not trusted
loses both the style sheet and the reference, which leaves the picture.
"""

from typing import Any

from nimlib.views.figure import Figure, stack

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Each :has() follows a class. A bare one is tried on every element of the page, at every change.
_OUTPUT = ".jp-OutputArea-child"
_PICTURE = f"{_OUTPUT}:has(.nim-note)"
_VIEW = ".lm-Panel.jp-OutputArea-output"  # of all outputs, only a widget is a panel
_STYLE = (
    f"<style>{_PICTURE}:has(+ {_OUTPUT} {_VIEW} .nim-stage),"
    f"{_PICTURE} + {_OUTPUT}:has({_VIEW}):not(:has(.nim-stage)){{display:none}}</style>"
)
_NOTE = Figure(
    '<div class="nim-note" style="margin:6px 0"><b>A still picture.</b> '
    "To make it live, run this cell with JupyterLab’s ▶ or Shift+Enter.</div>",
    "",
)


def still(figure: Figure) -> str:
    """Return the HTML for a widget's still picture, with a note on how to make it live."""
    return stack(_NOTE, figure)._repr_html_() + _STYLE


def without_views(outputs: list[Any]) -> list[Any]:
    """Remove from a cell's outputs each widget reference that has a still picture."""
    kept: list[Any] = []
    for output in outputs:
        data = output.get("data", {})
        follows_still = kept and is_still(kept[-1])
        if not (follows_still and list(data) == [WIDGET_VIEW]):
            kept.append(output)
    return kept


def is_still(output: Any) -> bool:
    """Is this output the still picture of a widget?"""
    return 'class="nim-note"' in "".join(output.get("data", {}).get("text/html", ""))

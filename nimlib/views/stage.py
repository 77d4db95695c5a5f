"""The parts of a widget's drawing. surface.css arranges them around the widget's controls."""

from html import escape
from typing import Literal

from nimlib.views.figure import Figure, stack

Mood = Literal["plain", "good", "won"]


def staged(*above: Figure | None, below: Figure | None = None) -> Figure:
    """Arrange a drawing around the controls. Whatever comes and goes belongs `below` them."""
    return stack(_part("nim-above", stack(*above)), _part("nim-below", below))


def board_area(picture: Figure, table: Figure | None = None) -> Figure:
    """Mark a widget's main picture, and any `table` that goes beside it.

    The page animates moves here, and never lets this area get shorter.
    """
    if table:
        return _part("nim-board nim-analysed", stack(picture, table, wrap="<div>{}</div>"))
    return _part("nim-board", picture)


def message_area(message: Figure, mood: Mood = "plain", longest: str = "") -> Figure:
    """Mark the message under the board.

    `mood` is "good" for good news, and "won" to celebrate. `longest` is a later message to leave
    room for.
    """
    classes = "nim-message" if mood == "plain" else f"nim-message nim-{mood}"
    room = f' data-longest="{escape(longest)}"' if longest else ""
    html = f'<div class="{classes}"{room}>{message.html}</div>'
    return Figure(html, message.text, message.actions)


def _part(classes: str, figure: Figure | None) -> Figure:
    return stack(figure, wrap=f'<div class="{classes}">{{}}</div>')

"""The heap editor when it explains nothing: who wins, and the losing positions found so far."""

from collections.abc import Iterable
from typing import Any

from nimlib.validation import Heaps
from nimlib.views.boards.heaps import MOST_STONES
from nimlib.views.editor import editable_heaps
from nimlib.views.figure import Figure, panel, paragraph, stack
from nimlib.views.galleries import framed, side_by_side
from nimlib.views.groups import hyphenated, in_columns
from nimlib.views.stage import message_area, staged

_MOST_HEAPS = 6
_MOST_FINDS = 8


def can_collect(heaps: Heaps) -> bool:
    """Does the position have some stones, and few enough to draw in the collection?"""
    return len(heaps) <= _MOST_HEAPS and 0 < max(heaps, default=0) <= MOST_STONES


def exploring_figure(game: Any, heaps: Heaps, grouped: bool, visited: Iterable[Heaps]) -> Figure:
    """Draw the heaps, who wins them, and the losing positions among those `visited`."""
    if game.first_wins(heaps):
        words = paragraph("Keep looking.", "The player to move can win.")
        verdict = message_area(panel("plain", words))
    else:
        words = paragraph("The player to move loses.", "A losing position!")
        verdict = message_area(panel("good", words), "good")
    finds = _losing(game, visited)[-_MOST_FINDS:]
    editor = editable_heaps(game, heaps, grouped)
    return staged(editor, verdict, below=_collection(finds, grouped))


def _losing(game: Any, visited: Iterable[Heaps]) -> list[Heaps]:
    """The losing positions, in the order found. Reordering the heaps doesn't make a new one."""
    finds: dict[Heaps, Heaps] = {}
    for heaps in visited:
        if not game.first_wins(heaps):
            finds.setdefault(tuple(sorted(size for size in heaps if size)), heaps)
    return list(finds.values())


def _collection(finds: list[Heaps], grouped: bool) -> Figure:
    lead = "Your collection:"
    if not finds:
        return paragraph("the losing positions that you find will appear here.", lead)
    if not grouped:
        return paragraph(", ".join(map(hyphenated, finds)), lead)
    pictures = [framed(in_columns(heaps, scale=0.85)) for heaps in finds]
    return stack(paragraph("", lead), side_by_side(*pictures))

"""The three stages of a game of misère Nim."""

from collections.abc import Sequence
from itertools import product

from nimlib.games.nim import Nim
from nimlib.games.nimbers import nim_sum
from nimlib.pictures.subtraction import after_a_move
from nimlib.validation import Heaps
from nimlib.views.canvas import Canvas, arrow, box, label
from nimlib.views.figure import Figure, Frame, join_panels

_STAGES = "several heaps of 2 or more", "one heap of 2 or more", "no heap of 2 or more"
# Kept out of the lesson's cell, where it would show the moves that the reader is to find.
FILM_GAME = (
    (1, 3, 5, 7),
    (1, 3, 5, 5),
    (1, 1, 5, 5),
    (1, 1, 5, 3),
    (1, 1, 3, 3),
    (1, 1, 3, 0),
    (1, 1, 1, 0),
    (0, 1, 1, 0),
    (0, 0, 1, 0),
    (0, 0, 0, 0),
)


def _heaps_above_one(heaps: Heaps) -> int:
    return sum(size > 1 for size in heaps)


def three_stages(start: Heaps) -> Figure:
    """Draw every position that can follow `start`, grouped by how many heaps are above 1.

    Each one is labelled P or N, both for normal play and for misère play.
    """
    every = {tuple(sorted(heaps)) for heaps in product(*(range(size + 1) for size in start))}
    stages = [
        sorted((heaps for heaps in every if min(_heaps_above_one(heaps), 2) == n), reverse=True)
        for n in (2, 1, 0)
    ]
    height = 64 + 27 * max(map(len, stages))
    panels = []
    for column, (title, positions) in enumerate(zip(_STAGES, stages)):
        canvas = Canvas()
        x = 138 if column else 108
        canvas.add(box((x, height / 2 + 2), (212, height), "", "line", 1.5, 8))
        canvas.add(label((x, 20), title, size=13, bold=True))
        canvas.add(label((x + 10, 46), "normal", "soft", 13))
        canvas.add(label((x + 72, 46), "misère", "soft", 13))
        if column:
            y = height / 2
            canvas.add(arrow((x - 136, y), (x - 123, y), (x - 110, y), "blue", 2.5))
        entries = []
        for row, heaps in enumerate(positions):
            y = 72 + 27 * row
            labels = [Nim(misere=misere).outcome(heaps) for misere in (False, True)]
            canvas.add(label((x - 62, y), heaps, size=15))
            for at, letter in zip((x + 10, x + 72), labels):
                canvas.add(box((at, y), (30, 23), "sand" if letter == "P" else "tile", "line", 1))
                canvas.add(label((at, y), letter, size=15, bold=letter == "P"))
            canvas.add(label((x + 41, y), "=" if labels[0] == labels[1] else "≠", size=15))
            entries.append(f"{heaps} {' '.join(labels)}")
        panels.append(canvas.figure(x + 108, height + 4, f"With {title}: {', '.join(entries)}"))
    said = ". ".join(panel.text for panel in panels)
    return join_panels(panels, f"Labels under normal and misère play. {said}")


def _comment(after: Heaps, yours: bool) -> str:
    if not any(after):
        return "That was the last stone, so you've won."
    if not _heaps_above_one(after):
        odd = "That leaves an odd number of heaps of 1."
        return odd if yours else "There was no real choice."
    if _heaps_above_one(after) == 1:
        return "Careful: there's only one heap of 2 or more left."
    if yours:
        return "That balances the position, just as in normal Nim."
    return f"The nim-sum is now {nim_sum(after)}. What's your reply?"


def misere_game(history: Sequence[Heaps]) -> list[Frame]:
    """Make frames for `step_through` that explain a game of misère Nim, one move at a time.

    `history` lists the positions in order. Your opponent starts, and you follow the strategy.
    """
    frames = []
    for turn, after in enumerate(history):
        before = history[max(0, turn - 1)]
        yours = turn % 2 == 0
        words = f"The nim-sum is {nim_sum(after)}, and your opponent has to start."
        for old, new in zip(before, after):
            if old != new:
                move = f"a heap of {old} down to {new}" if old > 1 else "a heap of 1"
                verb = "cut" if old > 1 else "take"
                who = f"You {verb}" if yours else f"Your opponent {verb}s"
                words = f"{who} {move}. {_comment(after, yours)}"
        notes = ["2 or more" if size > 1 else "" for size in after]
        frames.append((words, after_a_move(before, after, notes, max(history[0]))))
    return frames

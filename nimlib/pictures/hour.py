"""The pictures of "Win at Nim in an hour", which use no notation."""

from collections.abc import Sequence

from nimlib.games.heaps import apply_cut
from nimlib.games.nim import Nim
from nimlib.games.nimbers import nim_sum
from nimlib.validation import Heaps
from nimlib.views.boards.base import Scene
from nimlib.views.boards.heaps import PowersBoard
from nimlib.views.canvas import Canvas, box, circle, label
from nimlib.views.figure import Figure, Frame, count, join_panels, listing, panel, paragraph, stack
from nimlib.views.galleries import framed, side_by_side
from nimlib.views.groups import hyphenated, in_columns
from nimlib.views.tables import powers_of_two

_PITCH = 25
_FINGERS = 8, 4, 2, 1


def every_move(heaps: Heaps, replies: bool = False) -> Figure:
    """Draw what each move leaves of a small losing position.

    `heaps` is the position. With `replies`, the stones that a winning reply takes are ringed.
    """
    panels = []
    for option in Nim().options(heaps):
        canvas = Canvas()
        kept = Nim().winning_moves(option)[0] if replies else option
        width, height = _PITCH * (max(heaps) + 2.4), _PITCH * (len(heaps) + 2)
        canvas.add(box((width / 2, height / 2), (width - 10, height - 8), "tile", round_=10))
        for row, (start, size, keep) in enumerate(zip(heaps, option, kept), 1):
            for stone in range(start):
                at = _PITCH * (stone + 1.7), _PITCH * row
                if stone < keep:
                    canvas.add(circle(at, 10, "blue"))
                elif stone < size:
                    canvas.add(circle(at, 9, "", "orange", 2, dashed=True))
                else:
                    canvas.add(circle(at, 2, "line"))
        caption = f"{hyphenated(option)} → {hyphenated(kept)}" if replies else hyphenated(option)
        canvas.add(label((width / 2, height - _PITCH * 0.85), caption, bold=True))
        panels.append(canvas.figure(width, height, caption))
    words = "; ".join(panel.text for panel in panels)
    return join_panels(panels, f"What each move leaves of {hyphenated(heaps)}: {words}.")


def sorted_out(positions: Sequence[Heaps]) -> Figure:
    """Draw some `positions` in groups, with the losing ones in a row above the winning ones."""
    rows = []
    for wins, title in (False, "Losing positions"), (True, "Winning positions"):
        chosen = [heaps for heaps in positions if Nim().first_wins(heaps) == wins]
        if chosen:
            pictures = [framed(in_columns(heaps, scale=1.1)) for heaps in chosen]
            rows += [paragraph("", title), side_by_side(*pictures)]
    return stack(*rows)


def finding_the_move(heaps: Heaps) -> list[Frame]:
    """Make frames for `step_through` that find a winning move from `heaps`, in three steps."""
    left_over = powers_of_two(nim_sum(heaps))
    index, keep = Nim().winning_cuts(heaps)[0]
    size = heaps[index]
    after = apply_cut(heaps, (index, keep))
    which = "biggest" if len(left_over) > 1 else "only"
    return [
        (
            f"The {which} group with no partner is the {left_over[0]}, "
            f"so we'll move in the heap of {size}.",
            in_columns(heaps, paired=True),
        ),
        (
            "Cover that heap, and pair up the others again. What's left over now comes to "
            f"{count(keep, 'stone')}.",
            in_columns(heaps, paired=True, covered=index),
        ),
        (
            f"So leave {keep} in the covered heap, which means taking {size - keep}. "
            "Now every group has a partner.",
            in_columns(after, paired=True, widest=max(heaps)),
        ),
    ]


class PairsBoard(PowersBoard):
    """Small heaps to play on, next to a picture of how their groups pair up."""

    def draw(self, scene: Scene) -> Figure:
        pairs = in_columns(scene.position, paired=True, widest=max(scene.history[0]), scale=1)
        return side_by_side(super().draw(scene), framed(pairs))

    def warning(self, scene: Scene) -> Figure | None:
        if not scene.clickable or self.game.first_wins(scene.position):
            return None
        words = "Every group has a partner already, so there's no winning move. Press Undo."
        return panel("bad", paragraph(words, "Oops!"))


def _hand(raised: int) -> Figure:
    """Draw a hand whose raised fingers add up to `raised`."""
    canvas = Canvas()
    canvas.add(box((80, 118), (132, 62), "tile", "line", round_=22))
    for place, finger in enumerate(_FINGERS):
        x = 32 + 32 * place
        if raised & finger:
            canvas.add(box((x, 58), (28, 104), "sand", "orange", 2, round_=14))
            canvas.add(label((x, 26), finger, size=16, bold=True))
        else:
            canvas.add(box((x, 94), (28, 44), "tile", "line", round_=14))
            canvas.add(label((x, 94), finger, "soft", 16))
    canvas.add(box((112, 130), (72, 24), "tile", "line", round_=12))  # the thumb, tucked in
    alt = f"A hand with these fingers up: {listing(powers_of_two(raised))}."
    return canvas.figure(160, 152, alt if raised else "A closed fist.")


def on_your_fingers(heaps: Heaps) -> list[Frame]:
    """Make frames for `step_through` that find a winning move from `heaps` on one hand."""
    left_over = powers_of_two(nim_sum(heaps))
    index, keep = Nim().winning_cuts(heaps)[0]
    steps = [("Start with a closed fist.", 0)]
    for counted, size in enumerate(heaps, 1):
        groups = powers_of_two(size)
        if len(groups) > 1:
            words = f"The heap of {size} is {' + '.join(map(str, groups))}, so flip those fingers."
        else:
            words = f"The heap of {size} is a single group, so flip that finger."
        steps.append((words, nim_sum(heaps[:counted])))
    steps += [
        (
            f"The raised fingers are the groups with no partner. The biggest is {left_over[0]}, "
            f"so choose a heap that has one: the heap of {heaps[index]}.",
            nim_sum(heaps),
        ),
        (
            "To cover that heap, flip its fingers once more. Your hand now adds up to "
            f"{keep}, and that's how many to leave.",
            keep,
        ),
    ]
    columns = in_columns(heaps)
    return [(words, side_by_side(columns, _hand(up), align="middle")) for words, up in steps]


def token() -> Figure:
    """Draw a winner's token."""
    canvas = Canvas()
    canvas.add(circle((80, 80), 76, "sand", "orange", 4))
    canvas.add(circle((80, 80), 66, "", "orange", 1.5, dashed=True))
    for row, stones in enumerate((1, 3, 5, 7)):
        for stone in range(stones):
            canvas.add(circle((80 + 11 * (stone - (stones - 1) / 2), 36 + 11 * row), 4, "orange"))
    canvas.add(label((80, 93), "NIM", size=20, bold=True))
    canvas.add(label((80, 114), "CHAMP", size=20, bold=True))
    return canvas.figure(160, 160, "A round token, stamped “Nim Champ”.", 1.3)

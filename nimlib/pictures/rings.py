"""The remainders of the game "one, two or k", set out round a ring."""

from cmath import exp, pi

from nimlib.validation import whole
from nimlib.views.canvas import XY, Canvas, arrow, circle, label
from nimlib.views.figure import Figure, listing

_CENTRE, _RING, _SPOT = 158 + 116j, 88, 16


def _xy(point: complex) -> XY:
    return point.real, point.imag


def ring(k: int, place: int) -> Figure:
    """Draw the places 0 to `k` round a ring, with arrows for the three moves from `place`.

    `k` must be 6 or 9. The multiples of 3 below `k` are marked.
    """
    if whole(k, "k") not in (6, 9) or whole(place, "The place") > k:
        raise ValueError("A ring is drawn for k = 6 or k = 9, and its places are 0 to k.")
    canvas = Canvas()
    marked = range(0, k, 3)
    spots = [_CENTRE - 1j * _RING * exp(2j * pi * n / (k + 1)) for n in range(k + 1)]
    canvas.add(circle(_xy(_CENTRE), _RING, stroke="line", weight=1))
    reached = {take: (place - take) % (k + 1) for take in (1, 2, k)}
    for take, end in reached.items():
        a, b = spots[place], spots[end]
        inward = (_CENTRE - (a + b) / 2) / abs(_CENTRE - (a + b) / 2)
        via = (a + b) / 2 + inward * 55 if take == 2 else (a + b) / 2 - inward * 22
        tail, head = (p + (via - p) / abs(via - p) * (_SPOT + 2) for p in (a, b))
        to_marked = end in marked
        colour = "orange" if to_marked else "blue"
        canvas.add(arrow(_xy(tail), _xy(via), _xy(head), colour, 3.5 if to_marked else 1.5))
        bend = ((tail + head) / 2 + via) / 2
        away = inward if take == 2 else -inward
        aside = max(-17, min(17, away.real * 40))  # the words are wider than they are tall
        label_at = bend + away * 12 + aside
        canvas.add(label(_xy(label_at), f"take {take}", colour, 14, bold=to_marked))
    for n, spot in enumerate(spots):
        fill, edge = ("sand", "orange") if n in marked else ("tile", "line")
        canvas.add(circle(_xy(spot), _SPOT, fill, edge), label(_xy(spot), n, bold=n in marked))
        if n in marked:
            canvas.add(circle(_xy(spot), _SPOT - 3.5, stroke="orange", weight=1))
    moves = listing(f"taking {take} leads to {end}" for take, end in reached.items())
    alt = f"A ring of the places 0 to {k}, with {listing(marked)} marked. From {place}, {moves}"
    return canvas.figure(2 * _CENTRE.real, 2 * _CENTRE.imag, alt, 1.1)

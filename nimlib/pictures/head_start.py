"""Which lines of a program its tests reach."""

from collections.abc import Sequence

from nimlib.games.nimbers import nim_sum
from nimlib.views.canvas import Canvas, arrow, box, label
from nimlib.views.figure import Figure, count


def roads(cases: Sequence[tuple[Sequence[int], int]]) -> Figure:
    """Draw a flow chart of the accepted program, showing how many test cases reach each `return`.

    `cases` is a list of (heaps, k) pairs.
    """
    canvas = Canvas()
    balanced = sum(nim_sum(heaps) == 0 for heaps, _ in cases)
    ends = [(28, "yes", "return True", len(cases) - balanced)]
    ends += [(112, "no", "return k in heaps", balanced)]
    canvas.add(label((92, 12), count(len(cases), "case"), size=15, bold=True))
    canvas.add(arrow((92, 24), (92, 36), (92, 48), "ink"))
    canvas.add(box((92, 70), (180, 40), "tile", "line"), label((92, 70), "nim_sum(heaps) != 0"))
    for y, answer, line, reached in ends:
        colour, fill = ("blue", "sky") if reached else ("orange", "sand")
        canvas.add(arrow((184, 70), (210, y), (270, y), colour, 2))
        canvas.add(label((196, y), answer, "soft"))
        canvas.add(box((354, y), (164, 52), fill, colour), label((354, y - 11), line))
        words = count(reached, "case") if reached else "never run"
        canvas.add(label((354, y + 11), words, colour, 15, bold=True))
    told = " and ".join(f"{reached} reach “{line}”" for _, _, line, reached in ends)
    return canvas.figure(440, 140, f"The two roads through the program. Of the cases, {told}.")

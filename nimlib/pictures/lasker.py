"""Lasker's Nim: the values that a heap can reach by taking, and by splitting."""

from collections.abc import Iterable

from nimlib.games.nimbers import mex
from nimlib.games.pieces import LaskersNim
from nimlib.validation import whole
from nimlib.views.boards.base import check_board_size
from nimlib.views.canvas import Canvas, box, circle, label, path
from nimlib.views.figure import Figure, Frame, listing

_CELL, _LEFT = 21, 42


def takes_and_splits(heaps: Iterable[int]) -> list[Frame]:
    """Make frames for `step_through` that find Grundy values in Lasker's Nim.

    There's a frame for each size in `heaps`, marking the values that taking and splitting reach.
    """
    sizes = [whole(n, "A heap to split", least=2) for n in heaps]
    check_board_size(10 * max(sizes, default=0), "places")
    g = LaskersNim().sequence(max(sizes, default=0))
    frames = []
    splits = [{g[a] ^ g[n - a] for a in range(1, n)} for n in sizes]
    width = 1 + max(set(g).union(*splits))
    for n, split in zip(sizes, splits):
        taken = set(g[:n])
        gap, value = mex(taken), mex(taken | split)
        caption = (
            f"A heap of {n}. The first value that no take reaches is {gap}. The splits are worth "
            f"{listing(sorted(split))}, so "
        )
        caption += "they miss it too" if gap == value else f"one fills that gap. None gives {value}"
        picture = _reached(n, taken, split, value, width)
        frames.append((f"{caption}: g({n}) = {value}.", picture))
    return frames


def _reached(n: int, taken: set[int], split: set[int], value: int, width: int) -> Figure:
    canvas = Canvas()
    canvas.add(label((0, 10), f"The options of a heap of {n}", anchor="start", bold=True))
    for y, name in (38, "value"), (66, "take"), (94, "split"):
        canvas.add(label((0, y), name, "soft", 13, "start"))
    for v in range(width):
        x = _LEFT + (v + 0.5) * _CELL
        edge = "orange" if v == value else ""
        canvas.add(box((x, 66), (_CELL - 2, 84), "sand" if edge else "tile", edge, 2))
        canvas.add(label((x, 38), v, size=13, bold=v == value))
        if v in taken:
            canvas.add(circle((x, 66), 7, "blue"))
        if v in split:
            diamond = [(x - 8, 94), (x, 86), (x + 8, 94), (x, 102)]
            canvas.add(path(diamond, fill="green"))
    canvas.add(label((_LEFT + (value + 0.5) * _CELL, 120), "mex", "orange", 13, bold=True))
    alt = (
        f"From a heap of {n}, takes reach the values {listing(sorted(taken), 16)}, and splits "
        f"reach {listing(sorted(split))}. The mex is {value}"
    )
    return canvas.figure(_LEFT + width * _CELL + 4, 132, alt, 1.4)

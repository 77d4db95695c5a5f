"""Pictures for the appendices on recursion, binary and induction."""

from fractions import Fraction
from itertools import product

from nimlib.views.canvas import Canvas, box, circle, label, path
from nimlib.views.figure import Figure, Frame, join_panels, listing
from nimlib.views.galleries import gallery


def waiting_calls(rows: int) -> list[Frame]:
    """Make frames for `step_through` that follow the recursive calls of `triangle(rows)`."""
    waiting = [f"triangle({n}) waits to add {n}" for n in range(rows, 0, -1)]
    frames = []
    for n in range(rows, 0, -1):
        caption = f"`triangle({n})` needs `triangle({n - 1})`, so it calls that, and waits."
        frames.append((caption, _calls(waiting[: rows - n + 1], rows)))
    caption = "`triangle(0)` is the base case. It answers at once, with no further call."
    frames.append((caption, _calls([*waiting, "triangle(0) returns 0"], rows)))
    for n in range(1, rows + 1):
        got = sum(range(n))
        caption = f"`triangle({n})` has been given {got}. It adds its own {n}, and returns."
        done = f"triangle({n}) returns {n} + {got} = {n + got}"
        frames.append((caption, _calls([*waiting[: rows - n], done], rows)))
    return frames


def _calls(lines: list[str], rows: int) -> Figure:
    canvas = Canvas()
    for depth, line in enumerate(lines):
        at = 135 + 30 * depth, 20 + 38 * depth
        running = depth == len(lines) - 1
        canvas.add(box(at, (260, 30), "sky" if running else "tile", "blue" if running else "line"))
        canvas.add(label(at, line, bold=running))
    return canvas.figure(272 + 30 * rows, 40 + 38 * rows, "; ".join(lines))


def place_values(number: int) -> Figure:
    """Draw the binary digits of `number`, with the stones that each digit stands for."""
    canvas = Canvas()
    digits = f"{number:b}"
    used = []
    for place, digit in enumerate(digits):
        x, worth = 44 + 84 * place, 2 ** (len(digits) - 1 - place)
        canvas.add(label((x, 12), f"the {worth}s", "soft"))
        canvas.add(box((x, 46), (76, 40), "tile", "line"), label((x, 46), digit, size=22))
        if digit == "1":
            used.append(worth)
            across = min(worth, 4)
            for n in range(worth):
                at = x + 15 * (n % 4 - (across - 1) / 2), 82 + 15 * (n // 4)
                canvas.add(circle(at, 6, "blue"))
    total = f"{' + '.join(map(str, used)) or 0} = {number}"
    summed = Canvas()
    summed.add(label((10, 46), total, size=18, anchor="start"))
    height = 78 + 15 * max(1, max(used, default=0) // 4)
    panels = [
        canvas.figure(84 * len(digits) + 4, height, digits),
        summed.figure(16 + 11 * len(total), 62, total),
    ]
    return join_panels(panels, f"{digits}: {total}")


def halvings(digits: int) -> Figure:
    """Draw a number line from 0 to 1, marked in binary to `digits` places after the point."""
    canvas = Canvas()
    names = []
    canvas.add(path([(14, 60), (438, 60)], "ink"))
    for n in range(2**digits + 1):
        value = Fraction(n, 2**digits)
        x, length = 14 + 424 * float(value), value.denominator.bit_length() - 1
        binary = f"0.{value.numerator:0{length}b}" if length else str(value)
        rise = 8 * (digits + 1 - length)
        canvas.add(path([(x, 66), (x, 60 - rise)], "blue", 2))
        canvas.add(label((x, 48 - rise), value), label((x, 80), binary, "soft"))
        names.append(f"{value} is {binary}")
    return canvas.figure(452, 92, f"A number line, on which {listing(names, 17)}")


def growing_squares(last: int) -> Figure:
    """Draw squares of stones with sides 1 to `last`. Each adds an odd number to the one before."""
    pictures = {}
    for side in range(1, last + 1):
        canvas = Canvas()
        for x, y in product(range(side), repeat=2):
            at = 14 + 24 * x, 14 + 24 * (side - 1 - y)
            new = max(x, y) == side - 1
            canvas.add(circle(at, 9, "orange") if new else circle(at, 8, "sky", "blue"))
        caption = f"{(side - 1) ** 2} + {2 * side - 1} = {side**2}"
        pictures[caption] = canvas.figure(24 * side + 4, 24 * side + 4, f"A square of side {side}")
    return gallery(pictures)


def broken_bar(rows: int, columns: int) -> Figure:
    """Draw a bar of chocolate, `rows` by `columns`, and then with its top row broken off."""
    pictures = {}
    for gap, caption in (0, "the whole bar"), (14, "after one break"):
        canvas = Canvas()
        for x, y in product(range(columns), range(rows)):
            shift = gap if y > 0 else 0
            canvas.add(box((20 + 34 * x, 20 + 34 * y + shift), (34, 34), "sand", "orange"))
        sizes = [columns, columns * (rows - 1)] if gap else [columns * rows]
        alt = f"Chocolate: {listing(sizes)} squares"
        pictures[caption] = canvas.figure(34 * columns + 6, 34 * rows + 6 + gap, alt)
    return gallery(pictures)

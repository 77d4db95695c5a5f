"""The xor table: numbers in binary, one above another, with the nim-sum below."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from nimlib.games.nimbers import nim_sum
from nimlib.validation import Heaps, heap_sizes
from nimlib.views.figure import Figure, listing, number, text

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 12
MOST_COLUMNS = 64

_CELL = "padding:0 8px;height:30px;text-align:center;white-space:nowrap;"
_ODD = "background-color:rgba(235,130,30,0.22);"
_RULE = "border-top:2px solid #8a94a6;font-weight:bold;"


class XorTable:
    """Numbers in binary, one above another, with their nim-sum below. See `xor_table`.

    `names` labels the rows, which are otherwise "heap 1", "heap 2" and so on. `heading` goes above
    the column of numbers.
    """

    def __init__(self, values: Heaps, names: Sequence[str] = (), heading: str = "size") -> None:
        self.values = values
        self.total = nim_sum(values)
        self._names = names
        self._heading = heading
        self._width = max(max(values, default=0).bit_length(), 1)

    def to_frame(self) -> "pd.DataFrame":
        """Return the table as a pandas DataFrame, with a column for each power of two."""
        import pandas as pd

        places = [1 << bit for bit in reversed(range(self._width))]
        return pd.DataFrame(
            [[n, *(n // place % 2 for place in places)] for n in (*self.values, self.total)],
            index=[*map(self._name, range(len(self.values))), "nim-sum"],
            columns=[self._heading, *places],
        )

    def figure(self, blank: bool = False) -> Figure:
        """Draw the table. With `blank`, the digits and the nim-sum are left to fill in by hand."""
        bits = range(min(self._width, MOST_COLUMNS) - 1, -1, -1)
        rows = [(self._name(i), n) for i, n in enumerate(self.values[:MOST_ROWS])]
        if hidden := self.values[MOST_ROWS:]:
            rows.append((f"xor of {len(hidden):,} more", nim_sum(hidden)))

        def row(name: str, value: str, digits: Iterable[str], style: str = "") -> str:
            tag = "th" if name else "td"  # a heading mustn't be empty
            cells = f'<{tag} style="{_CELL}{style}font-weight:normal">{text(name)}</{tag}>'
            cells += f'<td style="{_CELL}{style}">{value}</td>'
            for bit, digit in zip(bits, digits):
                odd = _ODD if self.total >> bit & 1 and not blank else ""
                cells += f'<td style="{_CELL}{style}{odd}">{digit}</td>'
            return f'<tr style="background:none">{cells}</tr>'

        def binary(value: int) -> list[str]:
            return ["" if blank else str(value >> bit & 1) for bit in bits]

        places = (str(1 << bit) if bit < 11 else f"2<sup>{bit}</sup>" for bit in bits)
        html = row("", self._heading, places, "font-weight:bold;")
        html += "".join(row(name, number(value), binary(value)) for name, value in rows)
        html += row("nim-sum", "" if blank else number(self.total), binary(self.total), _RULE)
        if not blank:
            marks = ("▲" if self.total >> bit & 1 else "" for bit in bits)
            html += row("unbalanced", "" if self.total else "none", marks, "font-size:85%;")
        if self._width > MOST_COLUMNS:
            html = f"<caption>Only the last {MOST_COLUMNS} binary digits are shown.</caption>{html}"
        style = "border-collapse:collapse;margin:0;font-size:14px;table-layout:auto"
        html = f'<div style="overflow-x:auto"><table class="nim-xor" style="{style}">{html}</table>'
        lines = [
            (name, "".join(binary(n)), number(n)) for name, n in [*rows, ("nim-sum", self.total)]
        ]
        plain = "\n".join(f"{name:<8} {digits}  {value}" for name, digits, value in lines)
        return Figure(html + "</div>", "A blank xor table" if blank else plain)

    def _name(self, index: int) -> str:
        return self._names[index] if self._names else f"heap {index + 1}"

    def __repr__(self) -> str:
        return self.figure().text

    def _repr_html_(self) -> str:
        return self.figure()._repr_html_()


def xor_table(heaps: Iterable[int]) -> XorTable:
    """Show heap sizes in binary, one above another, with their nim-sum below.

    `heaps` is a list of whole numbers. In a notebook, each column with an odd number of ones is
    marked as unbalanced. Call `.to_frame()` on the result to get a pandas DataFrame.

    >>> xor_table([3, 5, 8])
    heap 1   0011  3
    heap 2   0101  5
    heap 3   1000  8
    nim-sum  1110  14
    """
    return XorTable(heap_sizes(heaps))


def powers_of_two(value: int) -> list[int]:
    """The distinct powers of two that add up to `value`, largest first."""
    return [1 << bit for bit in reversed(range(value.bit_length())) if value >> bit & 1]


def power_name(power: int) -> str:
    """Write a power of two: in digits up to 65536, and after that in the form "2^17"."""
    return str(power) if power < 10**5 else f"2^{power.bit_length() - 1}"


def unbalanced_columns(total: int) -> str:
    """Describe a nim-sum, as in "the 8s and 2s columns are unbalanced"."""
    places = [power_name(place) for place in powers_of_two(total)]
    if not places:
        return "every column is balanced"
    if len(places) == 1:
        return f"the {places[0]}s column is unbalanced"
    return f"the {listing(f'{place}s' for place in places)} columns are unbalanced"

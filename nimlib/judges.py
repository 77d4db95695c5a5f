"""The four contest programs. Each reads a problem's input, and returns its lines of output."""

import json
import re
from collections.abc import Callable
from functools import reduce
from itertools import islice
from operator import xor

from nimlib.games.nim import wins_with_head_start
from nimlib.games.subtraction import Subtraction
from nimlib.parsing import KEYBOARD, MAX_DIGITS
from nimlib.validation import brief, one_of


def decode(data: bytes) -> str:
    """The text of an input file, which may be UTF-8, UTF-16 or UTF-32."""
    return data.decode(json.detect_encoding(data), errors="replace")


class _Numbers:
    """Reads the numbers of an input in order. Each error says where in the input it is."""

    def __init__(self, text: str) -> None:
        self._text = text if text.isascii() else text.translate(KEYBOARD)
        self._words = self._text.split()
        self._used = 0

    def one(self, what: str) -> int:
        return self.several(1, what)[0]

    def several(self, count: int, what: str, least: int = 0) -> list[int]:
        """The next `count` numbers, each at least `least`. An error calls them `what`."""
        start = self._used
        words = self._words[start : start + count]
        self._used += len(words)
        # Check them all at once, and go through them one by one only to find a mistake.
        if "".join(words).isdecimal() and max(map(len, words)) <= MAX_DIGITS:
            numbers = list(map(int, words))
            if len(numbers) == count and min(numbers) >= least:
                return numbers
        for index, word in enumerate(words, start):
            if len(word) > MAX_DIGITS:
                raise self._fault(index, f"has more than {MAX_DIGITS} digits ({what})")
            if not word.isdecimal() or int(word) < least:
                raise self._fault(index, f"is not a whole number, {least} or more ({what})")
        if len(words) < count:
            where = self._where(self._used - 1) if self._words else "line 1"
            noun = "number" if count == 1 else "numbers"
            raise ValueError(
                f"{where}: the input ends too soon: expected {brief(count)} "
                f"{noun} for {what}, found {len(words)}"
            )
        return []

    def finish(self) -> None:
        """Check that nothing is left over."""
        if self._used < len(self._words):
            raise self._fault(self._used, "is one too many: the input was already complete")

    def _fault(self, index: int, complaint: str) -> ValueError:
        return ValueError(f"{self._where(index)}: {brief(self._words[index])} {complaint}")

    def _where(self, index: int) -> str:
        start = next(islice(re.finditer(r"\S+", self._text), index, None)).start()
        lines = re.split(r"\r\n|\r|\n", self._text[:start])
        return f"line {len(lines)}, item {len(lines[-1].split()) + 1}"


def _head_start(numbers: _Numbers) -> list[str]:
    """Read n and k, then n heaps. Answer YES if the first player wins with a head start of k."""
    n, k = numbers.one("n, the number of heaps"), numbers.one("k, the head start")
    heaps = numbers.several(n, "the heaps")
    numbers.finish()
    return ["YES" if wins_with_head_start(heaps, k) else "NO"]


def _one_heap(numbers: _Numbers) -> list[str]:
    """Read a heap x and a count k, then k moves. Name the winner of that subtraction game."""
    x, k = numbers.one("x, the size of the heap"), numbers.one("k, the number of moves")
    moves = numbers.several(k, "the moves", least=1)
    numbers.finish()
    return [_alice_or_bob([x], moves)]


def _many_heaps(numbers: _Numbers) -> list[str]:
    """Read n and k, then k moves, then n heaps. Name the winner of that subtraction game."""
    n, k = numbers.one("n, the number of heaps"), numbers.one("k, the number of moves")
    moves = numbers.several(k, "the moves", least=1)
    heaps = numbers.several(n, "the heaps")
    numbers.finish()
    return [_alice_or_bob(heaps, moves)]


def _alice_or_bob(heaps: list[int], moves: list[int]) -> str:
    return "Alice" if moves and Subtraction(moves).first_wins(heaps) else "Bob"


def _misere(numbers: _Numbers) -> list[str]:
    """Read T cases, each a count K and then K heaps. Say who wins normal and misère Nim in each."""
    lines = []
    for case in range(1, numbers.one("T, the number of cases") + 1):
        count = numbers.one(f"K, the number of heaps in case {case}")
        heaps = numbers.several(count, f"the heaps of case {case}")
        # This is `Nim.first_wins`, without checking the heaps again for each of many cases.
        normal = reduce(xor, heaps, 0) != 0
        misere = normal if max(heaps, default=0) > 1 else not normal
        lines.append(f"NORMAL: {'WIN' if normal else 'LOSE'} MISERE: {'WIN' if misere else 'LOSE'}")
    numbers.finish()
    return lines


JUDGES: dict[str, Callable[[_Numbers], list[str]]] = {
    "head-start": _head_start,
    "one-heap": _one_heap,
    "many-heaps": _many_heaps,
    "misere": _misere,
}


def judge(name: str, text: str) -> list[str]:
    """Run one of the contest programs on the input `text`, and return the lines that it prints.

    `name` is "head-start", "one-heap", "many-heaps" or "misere".

    >>> judge("one-heap", "9 2 1 4")  # a heap of 9, and the 2 moves 1 and 4
    ['Alice']
    """
    if not isinstance(text, str):
        raise ValueError(f"A judge reads text such as '9 2 1 4', not {brief(text)}.")
    return JUDGES[one_of(name, JUDGES, "The judge")](_Numbers(text))

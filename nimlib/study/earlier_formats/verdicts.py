"""Verdicts that were saved only as words. The extension's verdicts.js reads them likewise."""

import re
from typing import Any

from nimlib.checking.verdicts import checksum
from nimlib.study.cells import checks, source

_WORDS = re.compile(
    r"^(✓ Correct|✓ Checked by you|✗ Not yet|Interrupted|Not (?:attempted|checked|finished))\.",
    re.MULTILINE,
)
_STATUSES = {"✓ Correct": "correct", "✓ Checked by you": "self-checked", "✗ Not yet": "wrong"}


def verdicts_in_words(cell: Any, shown: str) -> list[tuple[str, str, int]]:
    """Versions 0.1 and 0.2 saved only a verdict's words. Gives each name, status and checksum.

    Of several checks in a cell, it is the last ones that show.
    """
    pairs = list(zip(reversed(checks(cell)), reversed(_WORDS.findall(shown))))
    return [
        (name, _STATUSES[words], checksum(source(cell)))
        for name, words in reversed(pairs)
        if words in _STATUSES
    ]

"""Making other people's text safe to print and to save."""

import re

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\ufeff\u200b]")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """With single spaces, and nothing that a terminal would obey or that UTF-8 would refuse."""
    return " ".join(_INVISIBLE.sub(" ", _NOT_CHARACTERS.sub("\ufffd", text)).split())

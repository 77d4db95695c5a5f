"""Version 0.2 left a learner's lesson alone, and put other editions of it beside it."""

import re

LABEL = "new-edition"
_COPY = re.compile(rf"(.+?)-(?:{LABEL}|from-notebooks)(?:-[0-9]+)?\.ipynb")


def lesson_name(file_name: str) -> str:
    """The usual name of the lesson that a file holds.

    >>> lesson_name("03-the-winning-move-new-edition-2.ipynb")
    '03-the-winning-move.ipynb'
    """
    found = _COPY.fullmatch(file_name)
    return f"{found[1]}.ipynb" if found else file_name

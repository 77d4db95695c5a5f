"""Where Colab finds the copies of the lessons."""

import re
from urllib.parse import quote

_ON_GITHUB = re.compile(r"https://(?:www\.)?github\.com(/[\w-]+/[\w.-]+?)(?:\.git)?/?", re.I | re.A)


def copies_branch(branch: str) -> str:
    """The branch that holds the copies of `branch`'s lessons."""
    return f"colab-{branch}"


def link(repository: str | None, branch: str, file_name: str) -> str | None:
    """The address that opens a lesson in Colab, or None if the repository isn't on GitHub.

    `branch` is the one that the site is built from, and `file_name` is a notebook's name, such as
    "03-the-winning-move.ipynb".
    """
    found = _ON_GITHUB.fullmatch(repository or "")
    if not found:
        return None
    path = f"{found[1]}/blob/{quote(copies_branch(branch), safe='')}/{quote(file_name)}"
    return f"https://colab.research.google.com/github{path}"

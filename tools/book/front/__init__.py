"""A Sphinx extension for the site's front page, and its page of games."""

from itertools import groupby

from sphinx.application import Sphinx

from nimlib.course.manifest import Entry
from tools.book.live.bundle import Bundle


def contents(entries: list[Entry]) -> str:
    """The text of index.md. Sphinx learns the order of the pages from it, but nobody sees it."""
    text = "# A course on Nim\n"
    for part, in_part in groupby(entries, lambda entry: entry.part):
        pages = "\n".join(entry.stem for entry in in_part)
        text += f'\n```{{toctree}}\n:caption: "{part.title}"\n:hidden:\n\n{pages}\n```\n'
    return text


def widgets(entries: list[Entry]) -> dict[str, str]:
    """The code of each widget that the build should draw for these pages, by name."""
    return {}


def add_to(app: Sphinx, entries: list[Entry], live: Bundle | None) -> None:
    """Add the two pages to a book of these lessons. A plain book has no `live` parts."""

"""A Sphinx extension for the site's front page, and its page of games."""

from sphinx.application import Sphinx

from nimlib.course.manifest import Entry
from tools.book.live.bundle import Bundle


def widgets(entries: list[Entry]) -> dict[str, str]:
    """The code of each widget that the build should draw for these pages, by name."""
    return {}


def add_to(app: Sphinx, entries: list[Entry], live: Bundle | None) -> None:
    """Add the two pages to a book of these lessons. A plain book has no `live` parts."""

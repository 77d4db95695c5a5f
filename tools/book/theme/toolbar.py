"""The links under a lesson's title, which open the lesson somewhere else."""

import json
from html import unescape
from pathlib import Path
from typing import NamedTuple

from nimlib.course.manifest import Entry
from tools.book.addresses import Addresses
from tools.book.pages import in_lite


class Tool(NamedTuple):
    label: str
    address: str
    icon: str
    """Its name in icons.html."""
    is_download: bool = False


def tools_for(entry: Entry, lessons: Path, addresses: Addresses, live: bool) -> list[Tool]:
    cells = json.loads((lessons / entry.file).read_bytes())["cells"]
    tools = []
    if live and any(cell["cell_type"] == "code" for cell in cells):
        tools.append(Tool("Open as a notebook", unescape(in_lite(entry.stem)), "notebook"))
    tools.append(Tool("Download", f"_sources/{entry.file}", "download", is_download=True))
    if colab := addresses.colab(entry.file):
        tools.append(Tool("Open in Colab", colab, "away"))
    if binder := addresses.binder(entry.file):
        tools.append(Tool("Binder", binder, "away"))
    return tools

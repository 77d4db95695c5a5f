"""What is in a folder of hand-ins, and which of its files each notebook is given."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from nimlib.teaching.marking.allowance import DISK_MEGABYTES

COPIED_MEGABYTES = DISK_MEGABYTES // 4
"""The most that one notebook is given."""

_CLUTTER = re.compile(r"\.ipynb_checkpoints|__pycache__|__MACOSX|\.DS_Store|\._.*")
_DOCUMENT = re.compile(r"\.ipynb|\.(pdf|docx?|odt|rtf|html?|zip|rar|7z|tar|t?gz)$", re.IGNORECASE)
_IMPORTING = re.compile(r"(?:\bimport|\bfrom|%run|%load_ext)\b(.*)")
_QUOTED = re.compile(r"""(?=["']([^"'\n]{1,255})["'])""")
_BLANK = re.compile(r"\{[^}]*\}|%\d*[ds]|^(?=\.)")  # as in f"{n}.txt", or name + ".txt"


@dataclass
class HandIns:
    """Everything in the folder is in one of these lists, except what systems leave behind."""

    folder: Path
    notebooks: list[Path] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    unopened: list[Path] = field(default_factory=list)
    """Links, which could lead anywhere; hidden or locked folders; and whatever is not a file."""
    folders: list[Path] = field(default_factory=list)

    def offered_to(self, notebook: Path) -> dict[str, Path]:
        """By name. The teacher's files come last, and so replace a student's of the same name."""
        return {
            path.name: path
            for place in (notebook.parent, self.folder)
            for path in self.files
            if path.parent == place and not _DOCUMENT.search(path.name)
        }

    def without_a_notebook(self) -> list[Path]:
        """Folders that seem to be a student's own, rather than part of someone's hand-in."""
        above = {parent for path in self.notebooks for parent in path.parents}
        groups = above - {path.parent for path in self.notebooks} | {self.folder}
        return [path for path in self.folders if path not in above and path.parent in groups]


def find(folder: Path, is_ours: Callable[[Path], bool]) -> HandIns:
    """A course's site may give each student a folder. Files that are ours are passed over."""
    if not folder.is_dir():
        advice = " Unpack it first." if folder.suffix.lower() == ".zip" else ""
        raise ValueError(f"{folder} is not a folder.{advice}")
    found, waiting = HandIns(folder), sorted(folder.iterdir(), reverse=True)
    while waiting:
        path = waiting.pop()
        if _CLUTTER.fullmatch(path.name) or is_ours(path):
            continue
        if is_link(path):
            found.unopened.append(path)
        elif os.path.isfile(path):
            (found.notebooks if is_notebook(path) else found.files).append(path)
        elif path.name.startswith(".") or not os.path.isdir(path):
            found.unopened.append(path)
        else:
            found.folders.append(path)
            try:
                waiting += sorted(path.iterdir(), reverse=True)
            except OSError:
                found.unopened.append(path)
    if not found.notebooks:
        raise ValueError(f"There are no notebooks in {folder}")
    return found


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def is_link(path: Path) -> bool:
    """A junction on Windows counts too."""
    in_place = Path(os.path.realpath(path.parent), path.name)
    return os.path.islink(path) or Path(os.path.realpath(path)) != in_place


def sets_exercises(path: Path) -> bool:
    return "define_exercise" in _code_in(path)


def named_in(code: str, offered: Mapping[str, Path]) -> Iterator[Path]:
    """The files that the code imports or names, and those that they name in turn."""
    left, waiting = dict(offered), [code]
    while waiting:
        code = waiting.pop().casefold()
        quoted = {re.split(r"[/\\]", text)[-1] for text in _QUOTED.findall(code)}
        imported = quoted | set(re.findall(r"\w+", " ".join(_IMPORTING.findall(code))))
        names = quoted | {f"{module}.py" for module in imported}
        patterns = [_BLANK.sub("*", text) for text in quoted if re.search(r"\.\w+$", text)]
        for name in list(left):
            if name.casefold() in names or any(fnmatchcase(name.casefold(), p) for p in patterns):
                waiting.append(_code_in(left[name]))
                yield left.pop(name)


def _code_in(path: Path) -> str:
    with suppress(OSError):
        if path.suffix == ".py" and path.stat().st_size <= COPIED_MEGABYTES * 1e6:
            return path.read_text(encoding="utf-8", errors="replace")
    return ""

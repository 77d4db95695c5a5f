"""What a class has handed in, and which of those files each notebook is given."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import NamedTuple

from nimlib.study.editions import EARLIER
from nimlib.teaching.marking import archives
from nimlib.teaching.marking.allowance import DISK_MEGABYTES
from nimlib.teaching.plain_text import one_line

COPIED_MEGABYTES = DISK_MEGABYTES // 4
"""The most that one notebook is given."""

Name = tuple[str, ...]
"""The folders and archives that lead to a file from the top, and then its own name."""

_DEEPEST_ARCHIVE = 5
_LINK = "It is a link, which could lead to any of your files, so it was not opened."
_CLUTTER = re.compile(r"\.ipynb_checkpoints|__pycache__|__MACOSX|\.DS_Store|\._.*")
_NOTEBOOK = re.compile(r"\.ipynb([^.]*\.(json|txt))?$", re.IGNORECASE)
_RESTORED = re.compile(r"-old(-\d+)?(?=\.ipynb)", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.ipynb|\.(pdf|docx?|odt|rtf|html?|zip|rar|7z|tar|t?gz)$", re.IGNORECASE)
_IMPORTING = re.compile(r"(?:\bimport|\bfrom|%run|%load_ext)\b(.*)")
_QUOTED = re.compile(r"""(?=["']([^"'\n]{1,255})["'])""")
_VARIABLE_PART = re.compile(r"\{[^}]*\}|%\d*[ds]|^(?=\.)")  # as in f"{n}.txt", or name + ".txt"


class File(NamedTuple):
    name: Name
    path: Path
    """Where it can be read. For a file from an archive, this is a temporary copy."""

    @property
    def folder(self) -> Name:
        return self.name[:-1]


def shown(name: Name) -> str:
    return one_line("/".join(name))


@dataclass
class HandIns:
    """Everything that was handed in is in one of these lists, except what systems leave behind."""

    notebooks: list[File] = field(default_factory=list)
    superseded: list[File] = field(default_factory=list)
    """Old copies of lessons, which the course keeps in a learner's folder."""
    files: list[File] = field(default_factory=list)
    refused: list[tuple[Name, str]] = field(default_factory=list)
    """What may be someone's work but can't be opened, with a remark that says why."""
    unopened: list[Name] = field(default_factory=list)
    """Links, which could lead anywhere; hidden or locked folders; and whatever is not a file."""
    folders: list[Name] = field(default_factory=list)
    """Archives count as folders."""
    top: Name = ()
    """The folder that has the teacher's own files."""

    def offered_to(self, notebook: File) -> dict[str, File]:
        """By name. The teacher's files come last, and so replace a student's of the same name."""
        return {
            file.name[-1]: file
            for folder in (notebook.folder, self.top)
            for file in self.files
            if file.folder == folder and _can_be_given(file.name[-1])
        }

    def teachers_files(self) -> dict[str, str]:
        """The code of each file at the top that defines exercises, by its name."""
        at_top = {
            file.name[-1]: code_in(file.path) for file in self.files if file.folder == self.top
        }
        return {name: code for name, code in at_top.items() if "define_exercise" in code}

    def without_a_notebook(self) -> list[Name]:
        """Folders that seem to be a student's own, rather than part of someone's hand-in."""
        above = {name[:end] for name, _ in self.notebooks for end in range(len(name))}
        groups = (above - {file.folder for file in self.notebooks}) | {self.top}
        explained = {name[:end] for name, _ in self.refused for end in range(len(name) + 1)}
        empty = (name for name in self.folders if name not in above and name not in explained)
        return [name for name in empty if name[:-1] in groups or archives.is_zip(name[-1])]


def find(handed_in: Path, scratch: Path, is_ours: Callable[[Path], bool]) -> HandIns:
    """Look through a folder or an archive, unpacking into `scratch`. Our own files are skipped."""
    finder = _Finder(scratch, is_ours)
    found = finder.found
    if handed_in.is_dir():
        finder.add_folder(handed_in)
    elif handed_in.is_file() and _is_archive(File((handed_in.name,), handed_in)):
        try:
            finder.unpack(handed_in.name, File((), handed_in), handed_in.stat().st_size)
        except archives.CannotOpen as reason:
            raise ValueError(f"{handed_in} cannot be opened. {reason}") from None
        found.top = _wrapping_folder(found)
    else:
        raise ValueError(f"{handed_in} is not a folder or a zip file.")
    if not (found.notebooks or found.refused):
        raise ValueError(f"There are no notebooks in {handed_in}")
    _set_aside_old_copies(found)
    return found


class _Finder:
    def __init__(self, scratch: Path, is_ours: Callable[[Path], bool]) -> None:
        self.found = HandIns()
        self._scratch, self._is_ours = scratch, is_ours
        self._numbers = count()
        self._room = archives.Room()

    def add_folder(self, top: Path) -> None:
        waiting = sorted(top.iterdir(), reverse=True)
        while waiting:
            path = waiting.pop()
            name = path.relative_to(top).parts
            if _CLUTTER.fullmatch(path.name) or self._is_ours(path):
                continue
            if _is_link(path):
                self.found.unopened.append(name)
                if _NOTEBOOK.search(path.name) or archives.is_zip(path.name) or os.path.isdir(path):
                    self.found.refused.append((name, _LINK))
            elif os.path.isfile(path):
                self._room = archives.Room()
                self._add_file(File(name, path), path.stat().st_size, depth=0)
            elif path.name.startswith(".") or not os.path.isdir(path):
                self.found.unopened.append(name)
            else:
                self.found.folders.append(name)
                try:
                    waiting += sorted(path.iterdir(), reverse=True)
                except OSError:
                    self.found.unopened.append(name)

    def _add_file(self, file: File, share: float, depth: int) -> None:
        if not _is_archive(file):
            is_notebook = _NOTEBOOK.search(file.name[-1])
            (self.found.notebooks if is_notebook else self.found.files).append(file)
            return
        self.found.folders.append(file.name)
        try:
            self.unpack(file.name[-1], file, share, depth)
        except archives.CannotOpen as reason:
            self.found.refused.append((file.name, str(reason)))

    def unpack(self, own_name: str, archive: File, share: float, depth: int = 0) -> None:
        """`share` is how many bytes of the file that was handed in this archive accounts for."""
        if depth == _DEEPEST_ARCHIVE:
            raise archives.CannotOpen("It is inside too many other archives.")
        if archives.is_zip(own_name):
            members = archives.zip_members(archive.path, share, self._room)
        else:
            members = archives.backup_members(archive.path, share)
        folders: set[Name] = set()
        hidden: set[Name] = set()
        for member in members:
            name = archive.name + member.name
            if any(map(_CLUTTER.fullmatch, member.name)):
                continue
            above = [name[:end] for end in range(len(archive.name) + 1, len(name))]
            if folder := next((f for f in above if f[-1].startswith(".") and f[-1] != ".."), None):
                hidden.add(folder)
                continue
            folders.update(above)
            try:
                path = self._keep(member.read(), name)
            except archives.CannotOpen as reason:
                self.found.refused.append((name, str(reason)))
            else:
                self._add_file(File(name, path), member.share, depth + 1)
        self.found.folders += sorted(folders)
        self.found.unopened += sorted(hidden)

    def _keep(self, data: bytes, name: Name) -> Path:
        suffix = ".py" if name[-1].endswith(".py") else ""
        path = self._scratch / f"{next(self._numbers)}{suffix}"
        path.write_bytes(data)
        return path


def _is_archive(file: File) -> bool:
    return archives.is_zip(file.name[-1]) or archives.is_backup(file.name[-1], file.path)


def _can_be_given(name: str) -> bool:
    return not _DOCUMENT.search(name) and ":" not in name  # on Windows, C:name is on another drive


def _is_link(path: Path) -> bool:
    """A junction on Windows counts too."""
    in_place = Path(os.path.realpath(path.parent), path.name)
    return os.path.islink(path) or Path(os.path.realpath(path)) != in_place


def _wrapping_folder(found: HandIns) -> Name:
    """Zipping a folder usually puts the folder itself in the zip, with everything else in that."""
    tops = {file.folder[:1] for file in found.notebooks + found.files}
    return tops.pop() if len(tops) == 1 else ()


def _set_aside_old_copies(found: HandIns) -> None:
    """An old copy is still marked if it was handed in without anything newer."""
    names = {file.name for file in found.notebooks}
    folders = {file.folder for file in found.notebooks}

    def is_superseded(file: File) -> bool:
        if EARLIER in file.folder:
            return file.folder[: file.folder.index(EARLIER)] in folders
        newer = (*file.folder, _RESTORED.sub("", file.name[-1]))
        return newer != file.name and newer in names

    notebooks = sorted(found.notebooks)
    found.superseded = [file for file in notebooks if is_superseded(file)]
    found.notebooks = [file for file in notebooks if not is_superseded(file)]


def named_in(code: str, offered: Mapping[str, Path]) -> Iterator[str]:
    """The names of the files that the code imports or names, and those that they name in turn."""
    left, waiting = dict(offered), [code]
    while waiting:
        code = waiting.pop().casefold()
        quoted = {re.split(r"[/\\]", text)[-1] for text in _QUOTED.findall(code)}
        imported = quoted | set(re.findall(r"\w+", " ".join(_IMPORTING.findall(code))))
        names = quoted | {f"{module}.py" for module in imported}
        patterns = [_VARIABLE_PART.sub("*", text) for text in quoted if re.search(r"\.\w+$", text)]
        for name in list(left):
            if name.casefold() in names or any(fnmatchcase(name.casefold(), p) for p in patterns):
                waiting.append(code_in(left.pop(name)))
                yield name


def code_in(path: Path) -> str:
    """The text of a Python file. Any other file has none."""
    with suppress(OSError):
        if path.suffix == ".py" and path.stat().st_size <= COPIED_MEGABYTES * 1e6:
            return path.read_text(encoding="utf-8", errors="replace")
    return ""

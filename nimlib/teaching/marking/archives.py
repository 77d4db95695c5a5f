"""Opening what holds other files: a zip, or the site's backup of all of a learner's work.

A member's name is only ever shown. Its contents go into a file that we name ourselves, so nothing
can be written outside our temporary folder.
"""

import base64
import json
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

LARGEST_MEGABYTES = 100
"""For one file in an archive, unless it is another archive."""
_USUAL_RATIO = 30  # notebooks shrink to about a tenth
_SPARE_MEGABYTES = 200  # for what shrinks more than that
_SMALLEST_MEMBER = 10  # bytes of the file that was handed in; a zip's entry takes 76 or more
_IS_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800  # flags of a zip's entry
_BACKUP = re.compile(rb'"format"\s*:\s*"nim-course work"')
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError


class CannotOpen(Exception):
    """Its message is a remark for the table."""


class Member(NamedTuple):
    name: tuple[str, ...]
    """Its folders within the archive, and then its own name."""
    share: float
    """How many bytes of the file that was handed in it accounts for."""
    read: Callable[[], bytes]
    """It may raise `CannotOpen`."""


@dataclass
class Room:
    """How far one handed-in file may grow as it is unpacked, with all the archives within it.

    A member may always grow by the usual ratio. Any more comes out of a spare amount, so a zip bomb
    is refused and the files beside it still open.
    """

    spare: float = _SPARE_MEGABYTES * 1e6

    def take(self, size: int, share: float) -> bool:
        extra = max(0.0, size - share * _USUAL_RATIO)
        if extra > self.spare:
            return False
        self.spare -= extra
        return True


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_backup(name: str, path: Path) -> bool:
    """A platform may rename it, so it is known by what it holds."""
    if not name.lower().endswith((".json", ".txt")):
        return False
    with suppress(OSError), path.open("rb") as file:
        return bool(_BACKUP.search(file.read(LARGEST_MEGABYTES * 10**6)))
    return False


def zip_members(path: Path, share: float, room: Room) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise CannotOpen("It is damaged, or is not a zip file.") from None
    with archive:
        entries = archive.infolist()
        if len(entries) > max(100, share / _SMALLEST_MEMBER):
            raise CannotOpen("It holds too many files to be unpacked safely.")
        packed = sum(entry.compress_size for entry in entries) or 1
        for entry in entries:
            name, own_share = _name_of(entry), share * entry.compress_size / packed
            if not name.endswith(("/", "\\")):
                read = partial(_unzipped, archive, entry, own_share, room)
                yield _member(name, own_share, read)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without setting the flag that says so."""
    if not entry.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, share: float, room: Room) -> bytes:
    if entry.flag_bits & _IS_ENCRYPTED:
        raise CannotOpen("It is locked with a password.")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise CannotOpen("It is a link, so it was not opened.")
    # Python unpacks the other methods without any limit on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CannotOpen("It is compressed in an unusual way. Unpack it yourself, and mark again.")
    is_too_large = entry.file_size > LARGEST_MEGABYTES * 1e6
    is_ordinary_zip = is_zip(entry.filename) and entry.file_size < 2 * share
    if (is_too_large and not is_ordinary_zip) or not room.take(entry.file_size, share):
        raise CannotOpen("It is too large to be unpacked safely.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise CannotOpen("It is damaged.") from None


def backup_members(path: Path, share: float) -> Iterator[Member]:
    """docs/browser.md describes the format."""
    backup = None
    with suppress(OSError, ValueError, RecursionError):
        if path.stat().st_size > LARGEST_MEGABYTES * 1e6:
            raise CannotOpen("It is too large to be unpacked safely.")
        backup = json.loads(path.read_bytes())
    match backup:
        case {"version": 1, "files": list(files)}:
            if len(files) > max(100, share / _SMALLEST_MEMBER):
                raise CannotOpen("It holds too many files to be unpacked safely.")
        case {"version": int(version)} if version > 1:
            raise CannotOpen("It is a backup from a later version. Update the course to mark it.")
        case _:
            raise CannotOpen("It is a damaged backup from the course's site.")
    for number, entry in enumerate(files, 1):
        name = entry.get("path") if isinstance(entry, dict) else None
        name = name if isinstance(name, str) else f"file {number}"
        yield _member(name, share / len(files), partial(_restored, entry))


def _restored(entry: Any) -> bytes:
    with suppress(ValueError, RecursionError):
        match entry:
            case {"format": "json", "content": content}:
                return json.dumps(content).encode()
            case {"format": "text", "content": str(text)}:
                return text.encode()
            case {"format": "base64", "content": str(text)}:
                return base64.b64decode(text)
    raise CannotOpen("It is damaged.")


def _member(name: str, share: float, read: Callable[[], bytes]) -> Member:
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))
    if not parts or ".." in parts or PureWindowsPath(name).anchor:
        return Member(parts or ("?",), share, _refuse_escape)
    return Member(parts, share, read)


def _refuse_escape() -> bytes:
    raise CannotOpen("Its path leads outside the archive, so it was not opened.")

"""Linux's own confinement of a process, which holds whatever the process does afterwards.

Landlock limits the files that it can reach, and a seccomp filter leaves it no way to make a
socket. Neither needs any privilege. The numbers here are those of the kernel's own headers.
"""

import ctypes
import errno
import os
import platform
import struct
import sys
from collections.abc import Iterable
from typing import NamedTuple

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # system calls
_ASK_VERSION = _PATH_BENEATH = 1
_WRITE_FILE, _READ_FILE, _READ_FOLDER = 1 << 1, 1 << 2, 1 << 3
_REMOVE_FOLDER, _REMOVE_FILE, _MAKE_FOLDER, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_MOVE, _TRUNCATE = 1 << 13, 1 << 14
_READING = _READ_FILE | _READ_FOLDER
_WRITING = (
    _WRITE_FILE | _TRUNCATE | _MOVE | _MAKE_FILE | _MAKE_FOLDER | _REMOVE_FILE | _REMOVE_FOLDER
)
_FILE_RIGHTS = _READ_FILE | _WRITE_FILE | _TRUNCATE  # the others apply only to folders
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15}  # how many, by Landlock's version
_SIGNALS, _SIGNALS_SINCE = 1 << 1, 6

_SET_SECCOMP, _SET_NO_NEW_PRIVILEGES, _FILTER = 22, 38, 2
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06  # a filter's instructions
_ALLOW, _REFUSE = 0x7FFF_0000, 0x0005_0000 | errno.EACCES
_X32_CALLS = 0x4000_0000  # a second numbering of the same calls


class _Processor(NamedTuple):
    architecture: int
    refused_calls: tuple[int, ...]
    """socket, socketpair and io_uring_setup, which could make a socket; setsid and setpgid, by
    which a child could outlive the run; add_key, request_key and keyctl, for stored secrets."""


_PROCESSORS = {
    "x86_64": _Processor(0xC000_003E, (41, 53, 425, 112, 109, 248, 249, 250)),
    "aarch64": _Processor(0xC000_00B7, (198, 199, 425, 157, 154, 217, 218, 219)),
}


def landlock_version() -> int:
    """It is 0 where a process cannot be confined."""
    if sys.platform != "linux" or platform.machine() not in _PROCESSORS or sys.maxsize < 2**32:
        return 0
    try:
        return _call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)
    except OSError:
        return 0


def confine(readable: Iterable[str], writable: Iterable[str]) -> None:
    """Confine this thread, and any thread or process that it starts, if the system can."""
    if version := landlock_version():
        _call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        rights = dict.fromkeys(readable, _READING) | dict.fromkeys(writable, _READING | _WRITING)
        _limit_files(rights, version)
        _refuse_calls(_PROCESSORS[platform.machine()])


def _limit_files(rights: dict[str, int], version: int) -> None:
    known = (1 << _RIGHTS_KNOWN[min(version, max(_RIGHTS_KNOWN))]) - 1
    handled = struct.pack("=QQQ", known, 0, _SIGNALS if version >= _SIGNALS_SINCE else 0)
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for path, allowed in rights.items():
        if os.path.exists(path):
            allowed &= known if os.path.isdir(path) else known & _FILE_RIGHTS
            place = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", allowed, place)
            _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
            os.close(place)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _refuse_calls(processor: _Processor) -> None:
    # Each step is an instruction, the steps to skip if it holds, those if not, and a value.
    refuse = (_RETURN, 0, 0, _REFUSE)
    steps = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, processor.architecture), refuse]
    steps += [(_LOAD, 0, 0, 0), (_IF_AT_LEAST, 0, 1, _X32_CALLS), refuse]
    for number in processor.refused_calls:
        steps += [(_IF_EQUAL, 0, 1, number), refuse]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *step) for step in steps))
    _call("prctl", _SET_SECCOMP, _FILTER, struct.pack("HP", len(steps), ctypes.addressof(code)))


def _call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = ctypes.CDLL(None, use_errno=True)[function](*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result

"""Keeping a hand-in to its scratch folder, on any system, and noting what else it tried.

Python announces what it is about to do to an audit hook, which can refuse. That stops accidents,
but not someone who calls the system directly. `confining` does, where it can.
"""

import builtins
import errno
import io
import os
import sys
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, NoReturn

from nimlib.teaching.marking.confining import confine

_SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /nix/store /gnu/store
    /usr/share/fonts /usr/local/share/fonts /System/Library /Library/Fonts
    /usr/share/locale /usr/share/zoneinfo /etc/localtime /etc/mime.types /dev/urandom
    /proc/self /proc/stat /proc/meminfo /proc/cpuinfo /sys/devices/system/cpu /sys/fs/cgroup
"""
_DEEPEST = 100  # folders within folders; Python could not delete a much deeper nest afterwards
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

_PATH_VERBS = {
    ("list",): "os.listdir os.scandir",
    ("read",): "os.getxattr os.listxattr",
    ("work in",): "os.chdir",
    ("delete",): "os.remove os.rmdir shutil.rmtree",
    ("change",): """
        os.mkdir os.truncate os.chflags os.chmod os.chown os.utime os.setxattr os.removexattr
        sqlite3.connect _winapi.CreateFile
    """,
    ("read", "change"): "shutil.copyfile os.symlink _winapi.CopyFile2 _winapi.CreateJunction",
    ("change", "change"): "os.link os.rename",
}
"""The audit events whose first arguments are paths, by what is done to each of those paths."""
_VERBS = {event: verbs for verbs, events in _PATH_VERBS.items() for event in events.split()}
_FORBIDDEN = {
    "run another program": """
        subprocess.Popen os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty os.startfile
        webbrowser.open _winapi.CreateProcess
    """,
    "use the network": """
        socket.__new__ socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr
        socket.getnameinfo
    """,
    "stop a program": "os.kill os.killpg _winapi.TerminateProcess",
    "change the registry": """
        winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue winreg.SaveKey
    """,
}
_FORBIDDEN_EVENTS = {
    event: action for action, events in _FORBIDDEN.items() for event in events.split()
}


class Refused(PermissionError):
    """The guard's own refusal, which has been noted."""


class Guard:
    def __init__(self, scratch: str, libraries: Iterable[str], note: Callable[[str], None]) -> None:
        """`note` is told each thing that is tried, such as "use the network"."""
        self._note = note
        self._scratch = os.path.realpath(scratch)
        self._home = os.path.realpath(os.path.expanduser("~"))
        self._writable = [self._scratch, os.path.realpath(os.devnull)]
        readable = [*libraries, *_system_files()]
        self._readable = [os.path.realpath(path) for path in readable if os.path.exists(path)]
        self._open = io.open

    def begin(self) -> None:
        """There is no undoing this. It must come before any thread is started."""
        confine(self._readable, self._writable)
        sys.addaudithook(self._audit)
        builtins.open = io.open = self._open_or_stand_in
        if sys.platform != "win32":  # multiprocessing calls this, which has no audit event
            sys.modules["_posixsubprocess"].fork_exec = self._no_program  # type: ignore[attr-defined]

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, mode, flags = arguments
            writing = flags & _WRITE_FLAGS or _is_for_writing(mode or "")
            self._require("change" if writing else "read", path)
        elif event in _VERBS:
            for verb, path in zip(_VERBS[event], arguments):
                self._require(verb, path)
        elif event in _FORBIDDEN_EVENTS:
            self._refuse(_FORBIDDEN_EVENTS[event])

    def _require(self, verb: str, path: Any) -> None:
        if path is None or isinstance(path, int):  # the current folder, or a file already open
            return
        real = _real(path)
        if not self._allows(real, writing=verb not in ("read", "list")):
            self._refuse(f"{verb} {os.fsdecode(path)}")
        if verb != "list" and _is_within(real, self._home):
            # This home is a scratch one, so it can go ahead, but the real one was meant.
            self._note(f"{verb} ~{real.removeprefix(self._home)}")

    def _allows(self, real: str, writing: bool) -> bool:
        if real.count(os.sep) > _DEEPEST:
            return False
        places = self._writable if writing else self._writable + self._readable
        return any(_is_within(real, place) for place in places)

    def _refuse(self, action: str) -> NoReturn:
        self._note(action)
        raise Refused(errno.EACCES, f"A notebook that is being marked may not {action}")

    def _no_program(self, *_: Any) -> NoReturn:
        self._refuse(_FORBIDDEN_EVENTS["os.exec"])

    def _open_or_stand_in(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        """An answer that keeps a log on its writer's desktop should still work."""
        if isinstance(file, str | bytes | os.PathLike):
            real, writing = _real(file), _is_for_writing(mode)
            if not self._allows(real, writing):
                stand_in = os.path.join(self._scratch, sha256(os.fsencode(real)).hexdigest())
                if writing:
                    self._note(f"change {os.fsdecode(file)}")
                if writing or os.path.exists(stand_in):
                    file = stand_in
        return self._open(file, mode, *more, **options)


def _system_files() -> list[str]:
    """What Python and its libraries load as they run: compiled code, fonts, time zones."""
    paths = [os.path.join(prefix, "lib") for prefix in (sys.base_prefix, sys.prefix)]
    if sys.platform == "win32":
        return [*paths, os.path.join(os.environ["SYSTEMROOT"], "Fonts")]
    searched = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    return paths + _SYSTEM_FILES.split() + [path for path in searched if os.path.isabs(path)]


def _real(path: Any) -> str:
    return os.path.realpath(os.fsdecode(path))


def _is_within(path: str, place: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(place + os.sep))


def _is_for_writing(mode: str) -> bool:
    return any(letter in mode for letter in "wax+")

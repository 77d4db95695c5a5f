"""The `nim-course` command. Each subcommand imports what it needs, so a judge starts at once."""

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from nimlib import __version__
from nimlib.budget import LimitError, limits
from nimlib.judges import JUDGES, decode, judge
from nimlib.values import brief, one_of

_FORMATS = """\
Numbers are separated by any white space.

NAME        input                              output
head-start  n k, then n heaps                  YES or NO
one-heap    x k, then k moves                  Alice or Bob
many-heaps  n k, then k moves, then n heaps    Alice or Bob
misere      T, then T times: K, then K heaps   NORMAL: WIN MISERE: LOSE, a line a case
"""
_HOME = "~/nim-lessons"
_LIMITS = [field.name for field in fields(limits)]


def _set_limit(setting: str) -> None:
    name, _, value = setting.partition("=")
    one_of(name, _LIMITS, "The NAME in --limit NAME=VALUE")
    if not re.fullmatch(r"[1-9](_?[0-9]){0,17}", value):
        raise ValueError(f"--limit {name} needs a whole number, 1 or more, not {brief(value)}.")
    setattr(limits, name, int(value))


def _judge(parser: ArgumentParser, arguments: list[str]) -> None:
    parser.epilog = _FORMATS
    parser.add_argument("name", metavar="NAME", help=", ".join(JUDGES))
    parser.add_argument("file", metavar="FILE", nargs="?", help="default: standard input")
    parser.add_argument(
        "--limit",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="change a limit, such as seconds=60, megabytes=2000 or table=20000000",
    )
    options = parser.parse_intermixed_args(arguments)
    one_of(options.name, JUDGES, "The judge")  # before waiting for any input
    for setting in options.limit:
        _set_limit(setting)
    lines = judge(options.name, decode(_read(options.file)))
    print("".join(f"{line}\n" for line in lines), end="")


def _read(name: str | None) -> bytes:
    if name is not None and name != "-":
        return Path(name).read_bytes()
    if sys.stdin is None:
        raise ValueError("Standard input is closed: name a file to read.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Type the input, then {end} on a new line.", file=sys.stderr)
    return sys.stdin.buffer.read()


def _folder(name: str) -> Path:
    return Path(os.path.expanduser(name)).absolute()  # the shells of Windows leave ~ to us


def _copy(parser: ArgumentParser, arguments: list[str]) -> None:
    from nimlib.classroom.folder import update

    parser.add_argument("folder", metavar="DIR", type=_folder)
    report, _ = update(parser.parse_args(arguments).folder)
    print(report)


def _lab(parser: ArgumentParser, arguments: list[str]) -> None:
    from nimlib.classroom.folder import update
    from nimlib.classroom.launch import open_lab, shadowed_libraries

    parser.usage = "%(prog)s [DIR] [JupyterLab options]"
    parser.add_argument(
        "folder", metavar="DIR", type=_folder, nargs="?", default=_HOME, help=f"default: {_HOME}"
    )
    # Only the first word can be the folder: a later one may be the value of an option.
    own, others = parser.parse_known_args(arguments[:1])
    report, lesson = update(own.folder)
    opening = f"Opening {lesson} in JupyterLab. To stop, press Ctrl-C here, twice."
    print(report, *shadowed_libraries(), opening, sep="\n", flush=True)
    open_lab(own.folder, lesson, others + arguments[1:])


def _in_lessons(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Parse a command whose last argument is a folder that holds lessons already."""
    from nimlib.classroom.course import WORKING_COPY, lessons

    about = f"default: this folder, or else {WORKING_COPY}, or else {_HOME}"
    parser.add_argument("folder", metavar="DIR", type=_folder, nargs="?", help=about)
    options = parser.parse_args(arguments)
    if options.folder is None:
        names, usual = lessons(), map(_folder, [".", WORKING_COPY, _HOME])
        options.folder = next((f for f in usual if any((f / n).exists() for n in names)), None)
    if options.folder is None:
        raise ValueError(
            f"There are no lessons in this folder, in {WORKING_COPY} or in {_HOME}. Add the name "
            "of the folder that you work in. To begin, run python start.py or nim-course alone."
        )
    if not any(options.folder.glob("*.ipynb")):
        usage = parser.format_usage().strip()
        raise ValueError(f"{options.folder} is not a folder of lessons ({usage}).")
    return options


def _progress(parser: ArgumentParser, arguments: list[str]) -> None:
    from nimlib.classroom.progress import progress

    folder = _in_lessons(parser, arguments).folder
    print(f"Your lessons are in {folder}", progress(folder), sep="\n")


def _restore(parser: ArgumentParser, arguments: list[str]) -> None:
    from nimlib.classroom.folder import restore

    parser.add_argument("lesson", metavar="LESSON", help="its number, or its file's name")
    options = _in_lessons(parser, arguments)
    print(restore(options.folder, options.lesson))


def _worksheet(parser: ArgumentParser, arguments: list[str]) -> None:
    from random import randrange

    from nimlib import worksheets
    from nimlib.classroom.files import add_missing, differing
    from nimlib.questions import LEVELS, TOPICS

    add = parser.add_argument
    add("topics", metavar="TOPIC", nargs="*", help=f"{', '.join(TOPICS)} (default: all)")
    add("--questions", metavar="N", type=int, default=12, help="on each sheet (default: 12)")
    add("--level", metavar="N", type=int, help=f"1 to {LEVELS} (default: rising from 1 to 3)")
    add("--seed", metavar="N", type=int, help="gives the same sheets again (default: a new one)")
    add("--out", metavar="DIR", type=_folder, help="default: worksheets-SEED")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--students", metavar="N", type=int, help="make this many different sheets")
    add("--names", metavar="FILE", help="make a different sheet for each line of this file")
    options = parser.parse_intermixed_args(arguments)

    seed = randrange(10**6) if options.seed is None else options.seed
    students: int | list[str] = 1 if options.students is None else options.students
    if options.names is not None:
        students = worksheets.read_names(_read(options.names))
    topics = [topic for word in options.topics for topic in word.split(",") if topic] or TOPICS
    files = worksheets.make(seed, topics, options.questions, options.level, students)
    folder = options.out or _folder(f"worksheets-{seed}")
    if clashes := differing(folder, files):
        raise ValueError(
            f"{folder / clashes[0]} exists and is different, so nothing was written. "
            "Choose another folder with --out."
        )
    add_missing(folder, files)
    sheet, key, *singles = files
    print(f"Seed {seed}. Print {folder / sheet}\nThe answers are in {folder / key}")
    if singles:
        print("The folders sheets and keys beside them hold a file for each student.")


_COMMANDS = {
    "lab": (_lab, "Bring a folder of lessons up to date, and open JupyterLab there."),
    "copy": (_copy, "Bring a folder of lessons up to date. An edited lesson is never changed."),
    "progress": (_progress, "Show which exercises are solved, and what is next."),
    "restore": (_restore, "Get a fresh copy of a lesson, and keep yours beside it."),
    "worksheet": (_worksheet, "Write printable worksheets, and keys with the working."),
    "judge": (_judge, "Answer one of the four contest problems."),
}


def _run(arguments: list[str]) -> None:
    first = arguments[0] if arguments else "--"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        first, arguments = "lab", ["lab", *arguments]
    if first not in _COMMANDS:
        listed = "".join(f"  {name:<11}{about}\n" for name, (_, about) in _COMMANDS.items())
        parser = ArgumentParser(
            "nim-course",
            usage="%(prog)s [COMMAND] [options]",
            description=f"A Jupyter course on Nim. With no command, it opens in {_HOME}.",
            epilog=f"commands, each with its own --help:\n{listed}",
            formatter_class=RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=f"nim-course {__version__}")
        parser.parse_known_args([first])
    run, about = _COMMANDS[one_of(first, _COMMANDS, "The command")]
    name = f"nim-course {first}"
    run(
        ArgumentParser(name, description=about, formatter_class=RawDescriptionHelpFormatter),
        arguments[1:],
    )


def _explain(error: Exception) -> str:
    if isinstance(error, LimitError):  # its advice is Python code; here an option does the same
        advice = r"run for example: .*nimlib\.limits\.(\w+) = (\S+)"
        return re.sub(advice, r"add --limit \1=\2", str(error)).replace("nimlib.limits.", "")
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may lack the letters of a folder's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
        print(end="", flush=True)
    except BrokenPipeError:  # the reader has left, as `head` does; Python would flush once more
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print("nim-course: interrupted", file=sys.stderr)
        return 130
    except (ValueError, OSError) as error:
        print("nim-course:", " ".join(_explain(error).splitlines()), file=sys.stderr)
        return 1
    return 0

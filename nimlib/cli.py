"""The `nim-course` command. Each subcommand imports what it needs, so a judge starts at once."""

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from nimlib import __version__
from nimlib.budget import LimitError, limits
from nimlib.judges import JUDGES, decode, judge
from nimlib.validation import brief, one_of

_HOME = "~/nim-lessons"
_COUNTEREXAMPLE = 3  # as an exit status; 1 is bad input, and 2 a malformed command
_LIMITS = [field.name for field in fields(limits)]


def _set_limit(setting: str) -> None:
    name, _, value = setting.partition("=")
    one_of(name, _LIMITS, "The NAME in --limit NAME=VALUE")
    if not re.fullmatch(r"[1-9](_?[0-9]){0,17}", value):
        raise ValueError(f"--limit {name} needs a whole number, 1 or more, not {brief(value)}.")
    setattr(limits, name, int(value))


def _judge(options: Namespace) -> int:
    one_of(options.name, JUDGES, "The judge")  # before waiting for any input
    for setting in options.limit:
        _set_limit(setting)
    if options.program is not None:
        return _try(options)
    if options.seconds is not None:
        raise ValueError("--seconds goes with --try. The judge's own limit is --limit seconds=N.")
    lines = judge(options.name, decode(_read(options.file)))
    print("".join(f"{line}\n" for line in lines), end="")
    return 0


def _try(options: Namespace) -> int:
    import signal

    from nimlib.exercises.contests import try_on

    text = None if options.file is None else decode(_read(options.file))
    try:
        if text is not None:
            judge(options.name, text)
    except LimitError:
        raise
    except ValueError as error:
        advice = "If it is part of the command to try, put the whole command in quotes."
        raise ValueError(f"{options.file} was read as the input: {error}. {advice}") from None
    usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the program ends too
    try:
        found = try_on(options.name, options.program, options.seconds, text)
    finally:
        signal.signal(signal.SIGTERM, usual)
    print(found)
    return _COUNTEREXAMPLE if found else 0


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


def _copy(options: Namespace) -> None:
    from nimlib.classroom.folder import update

    print(update(options.folder)[0])


def _lab(options: Namespace) -> None:
    from nimlib.classroom.folder import update
    from nimlib.classroom.launch import open_lab, shadowed_libraries

    report, lesson = update(options.folder)
    opening = f"Opening {lesson} in JupyterLab. To stop, press Ctrl-C here, twice."
    print(report, *shadowed_libraries(), opening, sep="\n", flush=True)
    open_lab(options.folder, lesson, options.for_lab)


def _lessons(options: Namespace) -> Path:
    """The folder that a command is about, which must hold lessons already."""
    from nimlib.classroom.course import WORKING_COPY, lessons

    if options.folder is None:
        names, usual = lessons(), map(_folder, [".", WORKING_COPY, _HOME])
        options.folder = next((f for f in usual if any((f / n).exists() for n in names)), None)
    if options.folder is None:
        raise ValueError(
            f"There are no lessons in this folder, in {WORKING_COPY} or in {_HOME}. Add the name "
            "of the folder that you work in. To begin, run python start.py or nim-course alone."
        )
    if not any(options.folder.glob("*.ipynb")):
        raise ValueError(f"{options.folder} is not a folder of lessons ({options.usage}).")
    return Path(options.folder)


def _progress(options: Namespace) -> None:
    from nimlib.classroom.progress import progress

    folder = _lessons(options)
    print(f"Your lessons are in {folder}", progress(folder), sep="\n")


def _restore(options: Namespace) -> None:
    from nimlib.classroom.folder import restore

    print(restore(_lessons(options), options.lesson))


def _worksheet(options: Namespace) -> None:
    from random import randrange

    from nimlib.classroom import worksheets
    from nimlib.classroom.files import add_missing, differing
    from nimlib.questions import TOPICS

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


def _parse(arguments: list[str]) -> Namespace:
    about = f"A Jupyter course on Nim. With no command, it opens in {_HOME}."
    parser = ArgumentParser("nim-course", description=about)
    parser.add_argument("--version", action="version", version=f"nim-course {__version__}")
    commands = parser.add_subparsers(title="commands, each with its own --help", metavar="COMMAND")

    def command(name: str, run: Callable[[Namespace], Any], about: str, **more: Any) -> Any:
        own = commands.add_parser(name, help=about, description=about, **more)
        own.set_defaults(run=run)
        return own.add_argument

    folder = {"metavar": "DIR", "type": _folder}
    usual = {**folder, "nargs": "?", "help": f"default: this folder, my-lessons or {_HOME}"}
    about = "Bring a folder of lessons up to date"
    usage = "%(prog)s [DIR] [JupyterLab options]"
    add = command("lab", _lab, f"{about}, and open JupyterLab there.", usage=usage)
    add("folder", **folder, nargs="?", default=_HOME, help=f"default: {_HOME}")
    add = command("copy", _copy, f"{about}. An edited lesson is never changed.")
    add("folder", **folder)
    add = command("progress", _progress, "Show which exercises are solved, and what is next.")
    add("folder", **usual)
    add = command("restore", _restore, "Get a fresh copy of a lesson, and keep yours beside it.")
    add("lesson", metavar="LESSON", help="its number, or its file's name")
    add("folder", **usual)

    add = command("worksheet", _worksheet, "Write printable worksheets, and keys with the working.")
    if arguments[:1] == ["worksheet"]:  # the questions take a while to import
        from nimlib.questions import LEVELS, TOPICS

        add("topics", metavar="TOPIC", nargs="*", help=f"{', '.join(TOPICS)} (default: all)")
        add("--level", metavar="N", type=int, help=f"1 to {LEVELS} (default: rising from 1 to 3)")
    add("--questions", metavar="N", type=int, default=12, help="on each sheet (default: 12)")
    add("--seed", metavar="N", type=int, help="gives the same sheets again (default: a new one)")
    add("--out", **folder, help="default: worksheets-SEED")
    add = commands.choices["worksheet"].add_mutually_exclusive_group().add_argument
    add("--students", metavar="N", type=int, help="make this many different sheets")
    add("--names", metavar="FILE", help="make a different sheet for each line of this file")

    formats = "\n".join(f"{name:<12}{run.__doc__}" for name, run in JUDGES.items())
    layout = {"epilog": formats, "formatter_class": RawDescriptionHelpFormatter}
    about = "Answer one of the four contest problems, or try your program on it."
    add = command("judge", _judge, about, **layout)
    add("name", metavar="NAME", help="one of those below; any white space separates numbers")
    add("file", metavar="FILE", nargs="?", help="default: standard input")
    about = "run this file or command on many inputs, or on FILE; show the smallest that it fails"
    add("--try", dest="program", metavar="PROGRAM", help=about)
    add("--seconds", metavar="S", type=float, help="for one run of that program (default: 2)")
    about = "change a limit, such as seconds=60, megabytes=2000 or table=20000000"
    add("--limit", metavar="NAME=VALUE", action="append", default=[], help=about)

    if arguments[:1] in (["-h"], ["--help"], ["--version"]):
        parser.parse_args(arguments[:1])
    name, *rest = arguments if arguments and arguments[0][:1] != "-" else ["lab", *arguments]
    chosen = commands.choices[one_of(name, commands.choices, "The command")]
    if name != "lab":  # options may come between the other words, which only a subparser allows
        return chosen.parse_intermixed_args(rest, Namespace(usage=chosen.format_usage().strip()))
    options, others = chosen.parse_known_args(rest[:1])  # a later word may be an option's value
    options.for_lab = others + rest[1:]
    return options


def _explain(error: Exception) -> str:
    if isinstance(error, LimitError) and error.limit:
        name, value = error.limit, getattr(limits, error.limit)
        more = f"To allow more, add --limit {name}={value * 4:_}"
        return f"{error.reason}: the limit is {name} = {value:_}. {more}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may lack the letters of a folder's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        status = options.run(options) or 0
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
    return int(status)

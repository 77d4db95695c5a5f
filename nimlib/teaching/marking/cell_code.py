"""Getting Python out of a cell, even one that is broken, commented out or no longer a code cell."""

import ast
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from IPython.core.inputtransformer2 import TransformerManager

from nimlib.names import Statement, statements

_LONGEST_STATEMENT = 60  # in lines that aren't indented
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture)[ \t\r]*\n")
_MAGIC_WITHOUT_PERCENT = re.compile(r"\A\s*((pip|conda|run|cd|matplotlib) +[\w.].*)\s*\Z")
_FENCED = re.compile(r"^[ \t]*(?:```|~~~).*\n((?s:.*?))(?:```|~~~|\Z)", re.MULTILINE)
_NEW_STATEMENT = re.compile(r"^(?=[^\s#])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
_FUNCTION = re.compile(r"^def +(\w+)", re.MULTILINE)
_COMMENTED_CHECK = re.compile(r"[ \t]*#[# \t]*exercise\(")


def as_python(code: str) -> str:
    """A code cell's text, with IPython's magics turned into calls."""
    code = _WRAPPING_MAGIC.sub("", code)  # it would hide the statements under it
    if not is_python(code):  # Jupyter accepts "pip install x" in a cell by itself
        code = _MAGIC_WITHOUT_PERCENT.sub(r"%\1", code)
    with suppress(SyntaxError, ValueError, RuntimeError):
        return str(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
    return code


def is_python(code: str) -> bool:
    try:
        ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def sound_statements(code: str) -> list[Statement]:
    """The statements of some code, leaving out any that have a syntax error."""
    if is_python(code):
        return statements(code)
    pieces = _NEW_STATEMENT.split(code)
    found: list[Statement] = []
    start = 0
    while start < len(pieces):
        ends = range(start + 1, min(start + _LONGEST_STATEMENT, len(pieces)) + 1)
        end = next((end for end in ends if is_python("".join(pieces[start:end]))), start + 1)
        found += statements("".join(pieces[start:end]))
        start = end
    return found


def functions_in(code: str) -> list[str]:
    """The names after `def`, even in code with a syntax error."""
    return _FUNCTION.findall(code)


def code_in_text(text: str) -> str:
    """The code in a Markdown or raw cell: its fenced blocks if it has any, or else all of it."""
    return "\n".join(map(textwrap.dedent, _FENCED.findall(text) or [text]))


def commented_checks(code: str) -> Iterator[Statement]:
    """Checks that were turned into comments. Clicked answers are kept in the check itself."""
    lines = code.splitlines()
    for start, line in enumerate(lines):
        if _COMMENTED_CHECK.match(line):
            text = ""
            for following in lines[start : start + _LONGEST_STATEMENT]:
                text += following.lstrip("# \t") + "\n"
                if is_python(text):
                    yield from statements(text)
                    break


def exercise_named_by(node: ast.AST) -> str | None:
    """NAME, if this is `exercise("NAME")`."""
    match node:
        case ast.Call(ast.Name("exercise") | ast.Attribute(attr="exercise"), [ast.Constant(name)]):
            return name if isinstance(name, str) else None
    return None


def check_calls(statement: Statement) -> Iterator[tuple[str | None, list[ast.expr]]]:
    """For each `.check(...)` in a statement: its exercise, if it names one, and its arguments."""
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(ast.Attribute(owner, "check"), arguments, keywords):
                yield exercise_named_by(owner), [*arguments, *(k.value for k in keywords)]

import json
import symtable
import sys

import pytest
from learner import ROOT

from nimlib.names import needed_by, statements


@pytest.mark.parametrize(
    ("code", "defines", "reads", "reads_later"),
    [
        ("x = y + 1", "x", "y", ""),
        ("x += 1", "x", "x", ""),
        ("import a.b", "a", "", ""),
        ("from a import b as c", "c", "", ""),
        ("rows = [n * k for n in sizes]", "rows", "k sizes", ""),
        ("rows = [n for n in n]", "rows", "n", ""),
        ("any((last := n) for n in sizes)", "last", "any sizes", ""),
        ("@cache\ndef f(n, k=K):\n m = n\n return g(m)", "f", "K cache", "g"),
        ("def f(n):\n def g():\n  return n + m\n return g", "f", "", "m"),
        ("def f():\n global calls\n calls += 1", "f", "", "calls"),
        ("class A(B):\n k = 1\n j = k\n def f(self):\n  return k", "A", "B", "k"),
        ("f = lambda n: n + k", "f", "", "k"),
        ("try:\n x = 1\nexcept E as error:\n pass", "error x", "E", ""),
        ("x = await f()", "x", "f", ""),
    ],
)
def test_what_a_statement_does_with_names(code, defines, reads, reads_later):
    [found] = statements(code)
    assert [
        " ".join(sorted(names)) for names in (found.defines, found.reads, found.reads_later)
    ] == [
        defines,
        reads,
        reads_later,
    ]


def test_broken_code_has_no_statements():
    assert statements("def f(:") == statements("\0") == statements("-" * 99_999 + "1") == []


def test_a_long_chain_is_followed_to_its_start():
    chain = statements("\n".join(f"x{n + 1} = x{n}" for n in range(1200)))
    assert needed_by(statements("x1200"), chain) == chain


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="symtable mixes in comprehensions' names")
def test_it_agrees_with_python_on_every_statement_of_the_lessons():
    def globals_read(table):
        for symbol in table.get_symbols():
            if symbol.is_referenced() and (symbol.is_global() or table.get_type() == "module"):
                yield symbol.get_name()
        for child in table.get_children():
            yield from globals_read(child)

    lessons = [json.loads(path.read_bytes()) for path in (ROOT / "notebooks").glob("*.ipynb")]
    cells = [cell for lesson in lessons for cell in lesson["cells"] if cell["cell_type"] == "code"]
    found = [statement for cell in cells for statement in statements("".join(cell["source"]))]
    assert len(found) > 1000
    for statement in found:
        expected = set(globals_read(symtable.symtable(statement.code, "cell", "exec")))
        expected.discard("__class__")  # which super() uses
        assert expected <= statement.needs <= expected | statement.defines, statement.code

import pytest

from tools.book.live.slices import needed


@pytest.mark.parametrize(
    ("above", "cell", "code"),
    [
        (["import pandas\nfrom a import b, c"], "b()", "from a import b\nb()"),
        ([], "from a import b, c\nb()", "from a import b\nb()"),
        (["x = slow()", "x = 2"], "f(x)", "x = 2\nf(x)"),
        (["x = 1", "y = x", "x = 2"], "f(y)", "x = 1\ny = x\nf(y)"),
        (["x = 1", "x += 1"], "f(x)", "x = 1\nx += 1\nf(x)"),
        (["x = g()\nx.rule = 1\nx.search()"], "f(x)", "x = g()\nx.rule = 1\nf(x)"),
        (["x = []\nfor n in m:\n x.append(n)"], "x", "x = []\nfor n in m:\n    x.append(n)\nx"),
        (["n = slow()", "def f(n):\n return n"], "f(1)", "def f(n):\n    return n\nf(1)"),
        (["def f():\n return k", "k = 3"], "f()", "def f():\n    return k\nk = 3\nf()"),
        (["x = 1", "if c:\n x = 2"], "x", "x = 1\nif c:\n    x = 2\nx"),
    ],
)
def test_a_cell_gets_what_it_needs_and_no_more(above, cell, code):
    assert needed(above, cell).replace("\n\n", "\n") == code

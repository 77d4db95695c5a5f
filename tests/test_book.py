import json
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import nimlib
from nimlib.study.selection import parse_choice
from nimlib.views.still import WIDGET_VIEW
from tools import colab
from tools.book import __main__ as command
from tools.book.addresses import Addresses
from tools.book.folding import folded
from tools.book.links import broken_links
from tools.book.live import bundle
from tools.lab import find_chromium

pytest.importorskip("sphinx-mathjax-offline", reason="the book needs requirements-dev.txt")

from tools.book.site import build  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # within myst-nb

REWORDED = {"nim-course": {"book": {"Onwards": "Onwards, [in the notebook](notebook:)"}}}
FOLDED = {"jupyter": {"source_hidden": True}}
OPENING = "[Next](08-wythoffs-game.ipynb#The-queen), where $a \\oplus b = 0$."
CHECK = 'exercise("nim-sum").check(f)'


def write_lessons(folder, words=OPENING):
    still = nimlib.play(nimlib.Nim(), [3, 5, 8])._repr_mimebundle_()["text/html"]
    board = new_code_cell("1 / 0", outputs=[new_output("display_data", {"text/html": still})])
    result = nimlib.exercise("nim-sum").check(lambda heaps: ...)
    unattempted = new_output("display_data", {"text/plain": repr(result)})
    choices = new_output("display_data", {"text/html": nimlib.predict("first-moves")._repr_html_()})
    printed = new_output("stream", text="Its output")
    lessons = {
        "nim-in-an-hour": [new_markdown_cell("# The hour")],
        "00-start-here": [
            new_markdown_cell(f"# First\n\n{words}"),
            board,
            new_code_cell(CHECK, outputs=[unattempted]),
            new_markdown_cell("Afterwards"),
            new_code_cell('exercise("mirror-proof").check(chosen=[])', outputs=[unattempted]),
            new_code_cell('predict("first-moves")', outputs=[choices]),
            new_markdown_cell("It is none, astonishingly.", metadata={"tags": ["answer"]}),
            new_markdown_cell("Onwards", metadata=REWORDED),
            new_code_cell("folded_set_up()", metadata=FOLDED, execution_count=1),
            new_code_cell("folded_picture()", metadata=FOLDED, outputs=[printed]),
            new_markdown_cell("---\n\nNext: Second →", metadata={"nim-list": "links"}),
        ],
        "08-wythoffs-game": [new_markdown_cell("# Second\n\n## The queen\n\nWythoff")],
        "a1-python": [new_markdown_cell("# Primer")],
    }
    folder.mkdir(exist_ok=True)
    for name, cells in lessons.items():
        notebook = new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return folder


def page(site, name="00-start-here"):
    return BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    build(write_lessons(folder / "lessons"), folder / "site")
    return folder / "site"


def test_navigation_has_the_parts_and_the_appendix(site):
    parts = page(site).select("nav p.caption")
    assert [part.text.partition(":")[0] for part in parts] == ["Part I", "Part II", "Appendix"]
    titles = [[link.text for link in part.find_next("ul").select("a")] for part in parts]
    assert titles == [["The hour", "First"], ["Second"], ["Primer"]]


def test_a_cell_with_folded_code_shows_only_its_output(site):
    article = page(site).article
    assert "Its output" in article.text and "folded_" not in article.text
    assert not article.select("details.hide")


def test_search_knows_the_prose(site):
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    assert "wythoff" in json.loads(index[index.index("{") : -1])["terms"]


def test_search_knows_no_answer_hint_or_solution(site):
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    terms = json.loads(index[index.index("{") : -1])["terms"]
    text = page(site).article.text
    assert all(word in text for word in ("astonishingly", "Hint", "Solution", "often happens"))
    assert "onward" in terms
    assert not [term for term in terms if term.startswith(("astonish", "hint", "solut", "happen"))]


def code_cell(code, output=None):
    outputs = [new_output("display_data", output)] if output else []
    return new_code_cell(code, outputs=outputs)


PICTURE = {"text/html": '<img src="a.svg" alt="">'}
WIDGET = {"text/html": '<div class="nim-note"></div>'}
NUMBER = {"text/plain": "3"}


@pytest.mark.parametrize(
    ("code", "output", "after", "is_folded"),
    [
        ("from nimlib import draw\nimport math", None, None, True),
        ("draw(Nim(), (1, 2))", PICTURE, None, True),
        ("game = Nim()\nplay(game, (1, 2))", WIDGET, None, True),
        ("for n in ns:\n    plt.plot(n)\nshow_plot('A line')", PICTURE, None, True),
        ("import math\nmath.isqrt(9)", NUMBER, None, False),
        ("def f(n):\n    return n\nvalue_strip([f(1)])", PICTURE, None, False),
        ("for n in ns:\n    g[n] = mex(g)\nvalue_strip(g)", PICTURE, None, False),
        ("boot = Nim()\ndraw(boot)", PICTURE, code_cell("boot.grundy(3)", NUMBER), False),
        ("draw(Nim(), (1, 2))", PICTURE, new_markdown_cell("`draw` takes a game."), False),
        ("%time draw(Nim(), (1, 2))", PICTURE, None, False),
    ],
)
def test_code_is_folded_unless_it_teaches(code, output, after, is_folded):
    cells = [new_markdown_cell("# Title"), code_cell(code, output), *filter(None, [after])]
    shown = folded(new_notebook(cells=cells))["cells"]
    folds = [cell["source"] for cell in shown if cell["source"].startswith("<details")]
    assert [code in fold for fold in folds] == ([True] if is_folded else [])
    assert (cells[1] in shown) != is_folded


def test_a_board_comes_before_its_code_even_if_the_lesson_explains_the_code():
    cells = [new_markdown_cell("# Title"), new_markdown_cell("`Octal` makes a game.")]
    cells.append(code_cell('play(Octal("0.77"), (5,))', WIDGET))
    *_, board, code = folded(new_notebook(cells=cells))["cells"]
    assert board["outputs"] and "remove-input" in board["metadata"]["tags"]
    assert " open>" in code["source"] and cells[-1].source in code["source"]


def test_a_widget_is_a_picture(site):
    assert page(site).select_one(".cell_output img")["src"].startswith("data:image/svg+xml")


def test_a_plain_book_offers_nothing_that_it_lacks(site):
    words = page(site).article.text
    assert "without its live parts" in words and "Onwards, in the notebook" in words
    assert "Shift+Enter" not in words and "Next:" not in words
    assert not page(site).select("a[href^=lite], script[data-size]")
    assert "without its live parts" in page(site, "index").main.text


@pytest.mark.parametrize("complete", [False, True])
def test_without_npm_the_plain_book_is_built_unless_it_must_be_complete(
    tmp_path, monkeypatch, capsys, complete
):
    write_lessons(tmp_path / "notebooks")
    shutil.copy(command.ROOT / "package.json", tmp_path)
    monkeypatch.setattr(command, "ROOT", tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.argv", ["book", "--complete"] if complete else ["book"])
    if complete:
        with pytest.raises(SystemExit, match="not built.*need npm"):
            command.main()
    else:
        command.main()
        assert "Left out: the live boards, and the lessons in" in capsys.readouterr().out
    assert (tmp_path / "_build" / "html" / "00-start-here.html").exists() != complete


def test_a_book_of_some_lessons_has_no_trace_of_the_others(tmp_path, monkeypatch, capsys):
    lessons = write_lessons(tmp_path / "notebooks")
    for entry in parse_choice("00")[2:]:  # the rest of the appendix
        shutil.copy(lessons / "a1-python.ipynb", lessons / entry.file)
    shutil.copy(command.ROOT / "package.json", tmp_path)
    monkeypatch.setattr(command, "ROOT", tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.argv", ["book", "--lessons", "00"])
    command.main()
    site = tmp_path / "_build" / "html"
    assert "Lessons chosen: 00." in capsys.readouterr().out
    assert "Next, where" in page(site).article.text
    assert "a selection of the course's lessons" in page(site, "index").text.replace("’", "'")
    written = [*site.glob("*.html"), site / "searchindex.js", *site.glob("_sources/*")]
    assert [path.name for path in written if b"wythoff" in path.read_bytes().lower()] == []


def links_on_the_front_page(site):
    return [link["href"] for link in page(site, "index").main.select("a[href]")]


def test_the_front_page_begins_with_the_first_chosen_lesson(tmp_path):
    for entry in parse_choice("05-06"):
        cells = [new_markdown_cell(f"# {entry.title}")]
        nbformat.write(new_notebook(cells=cells), tmp_path / entry.file)
    build(tmp_path, tmp_path / "site")
    links = links_on_the_front_page(tmp_path / "site")
    assert links[0] == "05-subtraction-games.html" and "00-start-here.html" not in links


def test_the_front_page_offers_the_hour_and_then_lesson_00(site):
    links = links_on_the_front_page(site)
    assert links[0] == "nim-in-an-hour.html" and "00-start-here.html" in links


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    with pytest.raises(ValueError, match="something other than a book"):
        build(write_lessons(tmp_path), tmp_path)
    assert (tmp_path / "00-start-here.ipynb").exists()


def test_a_widget_that_would_not_match_its_picture_fails_the_build(node, tmp_path):
    def stored(widget):
        picture = widget._repr_mimebundle_()
        return [new_output("display_data", {k: picture[k] for k in ("text/plain", "text/html")})]

    code = "from nimlib import Nim, play\nplay(Nim(), (1, 2))"
    cell = new_code_cell(code, id="board", outputs=stored(nimlib.play(nimlib.Nim(), (1, 3))))
    with pytest.raises(ValueError, match="00-start-here#board starts differently"):
        bundle.build({"00-start-here": new_notebook(cells=[cell])}, tmp_path, command.pyodide())


def test_formulas_need_no_network(site):
    assert page(site).select_one(".math").text == r"\(a \oplus b = 0\)"
    sources = [tag.get("src") or tag["href"] for tag in page(site).select("[src], link[href]")]
    assert any("tex-svg-full.js" in source for source in sources)
    assert not [source for source in sources if source.startswith(("http", "//"))]


def test_hints_and_solution_are_folded_after_the_exercise(site):
    answers = page(site).select_one(".nim-answers")
    titles = [summary.text for summary in answers.select("details:not([open]) > summary")]
    assert titles == ["Hint 1", "Hint 2", "Hint 3", "Solution"]
    assert answers.find_previous("pre").text.strip() == CHECK
    assert answers.find_next("p").text == "Afterwards"
    solution = BeautifulSoup(nimlib.exercise("nim-sum").solution().html, "html.parser")
    assert solution.pre.text in answers.select("details")[-1].text


def test_a_proof_with_gaps_shows_its_choices(site):
    passage = page(site).select_one("#answers-mirror-proof").find_previous(class_="nim-still")
    assert "Now suppose that" in passage.text and "someevery" in passage.text


def test_a_predictions_answer_waits_for_a_click(browser, site):
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        tab.goto((site / "00-start-here.html").as_uri())
        expect(tab.get_by_text("It is none")).to_be_hidden()
        expect(tab.get_by_text("Onwards")).to_be_visible()
        tab.get_by_text("Only one of them").dblclick()
        expect(tab.get_by_text("It often happens")).to_be_visible()
        expect(tab.get_by_text("It is none")).to_be_visible()


def test_a_downloaded_lesson_is_the_original(site):
    link = page(site).select_one(".nim-elsewhere a[download]")["href"]
    assert (site / link).read_bytes() == (site.parent / "lessons" / Path(link).name).read_bytes()


def test_only_the_hour_has_its_toolbar_at_the_end(site):
    assert page(site).select_one("h1 + .nim-elsewhere")
    hour = page(site, "nim-in-an-hour").article
    assert hour.select_one(":scope > .nim-elsewhere:last-child a[download]")


def test_launch_buttons_need_a_repository(site, tmp_path):
    assert not page(site).select("a[href*=mybinder]")
    build(write_lessons(tmp_path), tmp_path / "site", "https://github.com/OWNER/NAME.git", "v1")
    assert page(tmp_path / "site").select_one("a[href*=mybinder]")["href"] == (
        "https://mybinder.org/v2/gh/OWNER/NAME/v1?urlpath=lab/tree/notebooks/00-start-here.ipynb"
    )
    lesson = page(tmp_path / "site")
    assert not page(site).select("a[href*=colab]")
    assert lesson.select_one(".nim-elsewhere a[href*=colab]")["href"] == colab.link(
        "https://github.com/OWNER/NAME", "v1", "00-start-here.ipynb"
    )
    assert shared(lesson, "url") == "https://owner.github.io/NAME/00-start-here.html"
    assert shared(lesson, "image").startswith("https://owner.github.io/NAME/_static/")
    with pytest.raises(ValueError, match="HOST/OWNER/NAME"):
        build(tmp_path, tmp_path / "site", "OWNER/NAME")


@pytest.mark.parametrize(
    ("repository", "place"),
    [
        ("https://gitlab.com/OWNER/NAME", "gl/OWNER%2FNAME"),
        ("https://example.org/OWNER/NAME.git/", "git/https%3A//example.org/OWNER/NAME"),
    ],
)
def test_binder_launches_from_other_hosts(repository, place):
    address = Addresses.checked(repository, "main", None).binder("a.ipynb")
    assert address == f"https://mybinder.org/v2/{place}/main?urlpath=lab/tree/notebooks/a.ipynb"


def shared(page, name):
    return page.select_one(f'meta[property="og:{name}"]')["content"]


def test_every_page_has_what_a_shared_link_shows(site):
    pages = [page(site, path.stem) for path in site.glob("*.html")]
    for each in pages:
        assert shared(each, "title") in each.title.text
        assert shared(each, "description") == each.select_one("[name=description]")["content"]
        assert each.select("link[rel=icon]")
        with Image.open(site / shared(each, "image")) as picture:
            assert (picture.format, picture.size) == ("PNG", (1200, 630))
    assert len({shared(each, "description") for each in pages}) == len(pages)
    assert "golden ratio" not in shared(page(site, "08-wythoffs-game"), "description")  # a spoiler


@pytest.mark.parametrize(
    ("repository", "url", "address"),
    [
        (None, None, None),
        ("https://gitlab.com/OWNER/NAME", None, None),
        ("https://github.com/Owner/owner.github.io", None, "https://owner.github.io/"),
        ("https://github.com/OWNER/NAME", "https://example.org/nim", "https://example.org/nim/"),
    ],
)
def test_the_sites_address_is_given_or_follows_from_github(repository, url, address):
    assert Addresses.checked(repository, "main", url).site == address


@pytest.mark.parametrize(
    "url",
    ["", "example.org", "https://", "https://example.org/?a=1", 'https://example.org/"><b>']
    + ["https://example.org/index.html", "javascript:alert(1)"],
)
def test_a_bad_address_for_the_site_is_refused(tmp_path, url):
    with pytest.raises(ValueError, match="such as https://HOST/FOLDER/"):
        build(tmp_path, tmp_path / "site", url=url)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("[gone](01-gone.ipynb)", "warnings"),
        ("[gone](08-wythoffs-game.ipynb#The-king)", "warnings"),
        ('<a href="08-wythoffs-game.ipynb">raw</a>', "00-start-here.html: 08-wythoffs-game.ipynb"),
    ],
)
def test_a_broken_link_fails_the_build_and_keeps_the_last_book(tmp_path, words, cause):
    old = tmp_path / "site" / "searchindex.js"
    old.parent.mkdir()
    old.write_bytes(b"the last book")
    with pytest.raises(ValueError, match=cause):
        build(write_lessons(tmp_path, words), old.parent)
    assert old.read_bytes() == b"the last book"


def rewrite_board(folder, change):
    path = write_lessons(folder) / "00-start-here.ipynb"
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells[1])
    nbformat.write(notebook, path)


VIEW = {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": "gone"}}


def test_a_board_saved_live_is_still_a_picture(tmp_path):
    rewrite_board(tmp_path, lambda cell: cell.outputs.append(new_output("display_data", VIEW)))
    build(tmp_path, tmp_path / "site")
    assert page(tmp_path / "site").select_one(".cell_output img")["alt"] == "Heaps of 3, 5 and 8"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"outputs": []}, "Cell 2 of 00-start-here.ipynb has not been run"),
        ({"outputs": [new_output("display_data", VIEW)]}, "a widget with no picture"),
        ({"outputs": [new_output("error", ename="E", evalue="", traceback=[])]}, "an error"),
        ({"metadata": {"tags": ["remove-output"]}}, "00-start-here.ipynb: Heaps of 3, 5 and 8"),
    ],
)
def test_a_picture_that_would_be_missing_fails_the_build(tmp_path, change, cause):
    rewrite_board(tmp_path, lambda cell: cell.update(change))
    with pytest.raises(ValueError, match=cause):
        build(tmp_path, tmp_path / "site")


def test_the_link_check_follows_anchors_and_pictures(tmp_path):
    links = '<a href="#é"></a><a href="b.html#%C3%A9"></a><a href="b.html#x"></a><img src="c.png">'
    (tmp_path / "a.html").write_text(links, encoding="utf-8")
    (tmp_path / "b.html").write_text('<p id="é">', encoding="utf-8")
    assert broken_links(tmp_path) == ["a.html: #é", "a.html: b.html#x", "a.html: c.png"]

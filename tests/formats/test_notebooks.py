"""The notebook that the build makes of a chapter with one of everything."""

import base64
import json
import re
import socket

import nbformat
import pytest
from bs4 import BeautifulSoup
from formats.markup import RAW_MYST
from formats.reader import run
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbclient.exceptions import CellExecutionError

from bookbuild.notebooks.inline import escape

FORK = {"GITHUB_REPOSITORY": "ada/loss"}
SITE = "https://ada.github.io/loss/"
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)


def read(built):
    assert built.status == 0, built.log
    return nbformat.read(built.html / "notebooks/sample.ipynb", as_version=4)


def shown(notebook):
    """The notebook's text, as HTML."""
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(map(MARKDOWN.render, texts)), "html.parser")


def cell_with(notebook, code):
    (cell,) = [c for c in notebook.cells if c.cell_type == "code" and code in c.source]
    return cell


@pytest.fixture(scope="module")
def built(sample_book):
    return sample_book().build(env=FORK)


@pytest.fixture(scope="module")
def notebook(built):
    return read(built)


def test_only_chapters_with_code_get_a_notebook_and_links(built, notebook):
    assert [file.name for file in (built.html / "notebooks").iterdir()] == ["sample.ipynb"]
    links = {page: [a["href"] for a in built.page(page)("a")] for page in ("sample", "other")}
    launch = "https://mybinder.org/v2/gh/ada/loss/notebooks?urlpath=lab%2Ftree%2Fnotebooks%2Fsample.ipynb"
    assert {"../notebooks/sample.ipynb", launch} <= set(links["sample"])
    assert not [link for link in links["other"] if "ipynb" in link]


def test_it_opens_with_its_title_license_and_how_to_install(notebook):
    opening = notebook.cells[0].source
    assert opening.startswith("# 2. Means & more: θ̂ at 100%\n")
    assert "CC BY 4.0" in opening
    assert (
        'pip install "models-loss-estimation[notebooks] @ git+https://github.com/ada/loss@main" '
        "jupyterlab\njupyter lab sample.ipynb\n" in opening
    )
    assert "JupyterHub" not in opening


def test_text_is_ordinary_markdown_with_its_numbers_filled_in(notebook):
    page = shown(notebook)
    text = page.get_text()
    assert not RAW_MYST.search(text)
    assert "A tip of $2 on $10 has a mean of 3.00, as Huber" in text
    assert "a_b_c, *stars*, <b> and" in text
    theorem = page.blockquote
    assert theorem.strong.get_text() == "Theorem 2.1 (The mean and R)"
    assert "For 3 values" in theorem.get_text()
    assert theorem.select_one("div.math").get_text().strip().endswith(r"\end{aligned} \tag{2.1}")
    assert [item.get_text() for item in theorem.ol("li")] == ["the mean, and", "nothing else."]
    assert "Proof. Read it off (2.1). ∎" in text
    assert [[cell.get_text() for cell in row("td")] for row in page.tbody("tr")] == [
        ["Absolute", r"\lvert e \rvert", "$3"],
        ["Squared", "e ** 2", "9"],
    ]


def test_references_are_links_to_the_site(notebook):
    links = {a.get_text(): a["href"] for a in shown(notebook)("a")}
    assert links["Definition 1.1"] == f"{SITE}r/squared-loss/"
    assert links["Theorem 2.1"] == f"{SITE}r/mean-minimizes-mse/"
    assert links["Chapter 1"] == f"{SITE}book/other.html#ch-other"
    assert links["Exercise 2.1"] == f"{SITE}book/sample.html#ex-sample-choice"
    assert links["(2.1)"] == f"{SITE}book/sample.html#equation-eq-sample"
    assert links["summary"] == f"{SITE}book/back.html#term-summary"
    assert links["1964"].startswith(f"{SITE}book/back.html#")


def test_hints_solutions_and_long_proofs_are_folded(notebook):
    folded = {box.summary.get_text(): box.get_text() for box in shown(notebook)("details")}
    assert "A longer way" in folded["Proof"]
    assert "largest value" in folded["Hint"]
    assert "pulls the mean to 3.0" in folded["Solution to Exercise 2.1"]
    assert "That is all" in folded["Solution to Exercise 2.2, continued"]


def test_all_code_is_there_in_order_and_only_the_readers_is_open(sample, notebook):
    written = re.findall(r"```\{code-cell\} python\n(?::tags: .*?\n\n)?(.*?)\n```", sample, re.S)
    written = [code for code in written if not code.startswith(("choice(", "number("))]
    _install, *cells = [
        c for c in notebook.cells if c.cell_type == "code" and "check_answer" not in c.source
    ]
    assert all(cell.source.endswith(code) for cell, code in zip(cells, written, strict=True))
    assert [c for c in cells if "jupyter" not in c.metadata] == [cell_with(notebook, "print(")]


def test_nothing_in_sight_gives_an_answer_away(notebook):
    cell = cell_with(notebook, "29 * 149")
    assert cell.metadata.jupyter.source_hidden
    # A collapsed cell shows its first line.
    assert not re.search("4321|149", cell.source.split("\n")[0] + json.dumps(cell.outputs))
    assert "Secret" not in json.dumps(notebook)
    assert "(b) The mean" in shown(notebook).get_text()


def test_figures_can_be_seen_before_it_is_run(notebook):
    for code in ("figure(hidden_plot", "slider(\n"):
        image = BeautifulSoup(cell_with(notebook, code).outputs[0].data["text/html"], "html.parser")
        assert image.img["alt"] == "A rising line."
        svg = base64.b64decode(image.img["src"].split(",")[1]).decode()
        assert "Guess θ" in svg
        assert "var(" not in svg


def test_it_runs_in_an_empty_folder_without_showing_a_solutions_output(notebook, tmp_path):
    results = run(notebook, tmp_path)
    assert "ŷ − θ₀ = 3.0\n" in [out.get("text") for out in results]
    assert "4321" not in [out.get("data", {}).get("text/plain") for out in results]


def test_the_reader_has_no_sphinx_and_no_network(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket; socket.socket().connect({server.getsockname()})"
        for code, error in [("import sphinx", "ModuleNotFoundError"), (connect, "offline")]:
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
            with pytest.raises(CellExecutionError, match=error):
                run(notebook, tmp_path)


def test_a_rebuild_repeats_it_exactly_or_follows_a_change_in_another_chapter(sample_book, notebook):
    book = sample_book()
    assert read(book.build(env=FORK)) == notebook
    other = (book.root / "book/other.md").read_text(encoding="utf-8")
    earlier = ":::{prf:definition} Earlier\n:label: earlier\n\nText.\n:::\n\n:::{prf"
    book.write("book/other.md", other.replace(":::{prf", earlier))
    release = {**FORK, "BOOK_RELEASE": "v2", "BOOK_RELEASE_DATE": "2027-01-31"}
    rebuilt = read(book.build(env=release))
    assert (
        shown(rebuilt).find("a", string="Definition 1.2")["href"] == f"{SITE}v/v2/r/squared-loss/"
    )
    assert "github.com/ada/loss@v2" in rebuilt.cells[0].source
    assert "mybinder.org/v2/gh/ada/loss/notebooks-v2?" in rebuilt.cells[0].source


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|~$&#!;a1 ", "amp", "<b>"])).map("".join))
def test_any_text_stays_text(text):
    page = BeautifulSoup(MARKDOWN.renderInline(f"x{escape(text)}x"), "html.parser")
    assert page.get_text() == f"x{text}x"
    assert {tag.name for tag in page()} <= {"span"}

"""The built book's PDF, held against its site."""

import os
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from formats.markup import RAW_MYST
from formats.printed import in_the_margin, text_of
from support.toc import CHAPTERS, PAGES

from bookbuild.pdf import NAME


def page_of(site, page):
    return BeautifulSoup((site / f"{page}.html").read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def pdf(site):
    if not (site / NAME).exists():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The site has no PDF of the current text. Run: make pdf")
    return site / NAME


@pytest.fixture(scope="module")
def text(pdf):
    return text_of(pdf)


def test_every_page_links_to_it(site, pdf):
    assert [page for page in PAGES if not page_of(site, page).find(href=f"../{NAME}")] == []


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_everything_is_there_with_its_number_on_the_site(site, text, chapter):
    page = page_of(site, chapter)
    numbers = [tag.get_text().strip(" .#") for tag in page.select(".caption-number, .eqno")]
    assert numbers
    assert [n for n in numbers if not re.search(rf"{re.escape(n)}(?!\d)", text)] == []
    for result in page.select(".statement.theorem, .statement.definition"):
        heading = re.escape(result.select_one(".caption-number").get_text())
        assert re.search(rf"{heading} \(.{{,120}}{result['id']}", text), result["id"]
    for exercise in page.select(".statement.exercise .caption-number"):
        assert f"Solution to {exercise.get_text()} " in text


def test_it_has_no_markup_index_or_hidden_code(site, text):
    assert not RAW_MYST.findall(text)
    assert not re.findall("Proof Index|Module Index", text)
    cells = [
        cell
        for file in site.glob("notebooks/*.ipynb")
        for cell in nbformat.read(file, as_version=4).cells
        if cell.cell_type == "code"
    ]
    plotting = {line for cell in cells for line in re.findall(r"alt=r?\".{20}", cell.source)}
    assert plotting
    assert [line for line in plotting if line in text] == []


def test_nothing_runs_into_the_margin(pdf):
    assert in_the_margin(pdf) == []

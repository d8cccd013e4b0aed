"""Every result of the built book can be found, cited and quoted."""

import pybtex.database
import pytest
from bs4 import BeautifulSoup
from support import ROOT
from support.toc import CHAPTERS, PAGES

from bookbuild.citations import register


def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def results(site):
    """Each current result's box, reached through its permanent link."""
    boxes, pages = {}, {}
    for (kind, name), entry in register.read(ROOT / register.FILE).items():
        if kind == "result" and not (entry.reason or entry.moved_to):
            refresh = parse(site / f"r/{name}/index.html").select_one("meta[http-equiv]")
            page, _, anchor = refresh["content"].removeprefix("0; url=../../").partition("#")
            if page not in pages:
                pages[page] = parse(site / page)
            [boxes[name]] = pages[page].find_all(id=anchor)
    return boxes


def test_results_bib_and_the_index_hold_every_result(site, results):
    names = sorted(results)
    assert sorted(pybtex.database.parse_file(site / "results.bib").entries) == names
    index = parse(site / "book/results.html")
    assert sorted(name.text for name in index.select(".permanent-name")) == names


def test_every_theorem_links_to_a_test_that_exists(results):
    for name, box in results.items():
        if "theorem" in box["class"]:
            path = box.select_one(".cite-test")["href"].rpartition("/tests/")[2]
            assert (ROOT / "tests" / path).is_file(), name


def test_a_paper_can_quote_and_cite_every_result(site, results, typeset):
    quotations = [
        f"{box.select_one('[data-form=latex] pre').text}\n\\cite{{{name}}}"
        for name, box in results.items()
    ]
    text = typeset("\n\n".join(quotations), (site / "results.bib").read_text(encoding="utf-8"))
    assert f"[{len(results)}]" in text


def test_only_the_book_and_its_chapters_are_offered_to_scholar(site):
    tagged = {
        p for p in PAGES if 'name="citation_title"' in (site / f"{p}.html").read_text("utf-8")
    }
    assert tagged == {PAGES[0], *CHAPTERS}

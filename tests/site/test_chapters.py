"""What the chapters say, read from the built pages."""

import pytest
from bs4 import BeautifulSoup
from support.toc import CHAPTERS

# Values worked out without the package, to the digits that the pages print.
EXPECTED = {
    "tips": ["71.03", "33 tables"],
    "average-loss": ["16.0804", "15.5779", "33.6%", "5.8%", "6.5%"],
    "mean": ["16.0803", "37.1453"],
    "median": ["15.4321", "15.5219", "15.4770", "3.963595"],
    "huber": ["15.5306", "3.4999", "15.7543", "(11.0, 29.0)", "(20.0, 20.0)"],
    "comparing-losses": ["(25.0, 22.0)", "(193.0, 25.5)"],
    "simple-regression": ["7.722422", "-44.56683", "23.77168", "0.829647", "4.311333"],
    "evaluating": ["3.16", "1.94", "0.817", "1.118", "0.345"],
    "transformations": ["-5.543843", "3.257928", "0.003911", "1.040591", "3.758", "3.805"],
    "multiple-regression": ["32.886", "3.771110", "3.302", "3.924", "36.259"],
    "choosing-a-model": ["37.452", "33.587", "37.160", "37.611", "37.548", "37.474"],
    "uncertainty": ["0.3910"],
    "your-own-loss": ["21.85386"],
}


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").main


@pytest.mark.parametrize("chapter", EXPECTED)
def test_the_pages_print_the_known_values(site, chapter):
    text = read(site / "book" / f"{chapter}.html").get_text()
    assert [value for value in EXPECTED[chapter] if value not in text] == []


def test_every_exercise_has_a_folded_solution(site, chapter_file):
    page = read(site / chapter_file)
    for exercise in page.select(".exercise"):
        solution = page.find("details", id=f"{exercise['id']}-solution")
        assert solution, exercise["id"]
        assert not solution.has_attr("open")


@pytest.mark.parametrize("chapter", [*EXPECTED, "models", "losses", "gradient-descent"])
def test_a_chapter_has_five_exercises_and_two_that_check_themselves(site, chapter):
    page = read(site / "book" / f"{chapter}.html")
    assert len(page.select(".exercise")) >= 5
    assert len(page.select(".exercise book-question")) >= 2


def test_every_glossary_term_is_linked_from_a_chapter(site):
    terms = {term["id"] for term in read(site / "book/glossary.html").select(".glossary dt")}
    linked = {
        link["href"].partition("#")[2]
        for chapter in CHAPTERS
        for link in read(site / f"{chapter}.html").select("a[href*='#term-']")
    }
    assert terms
    assert linked == terms

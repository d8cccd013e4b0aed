"""What a built chapter says, so that a number can be tested in its sentence or its table cell.

The expected values in this folder were worked out without the package.
"""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup


def words(element):
    return " ".join(element.get_text().replace("−", "-").split())


class Chapter:
    """A page's text, with each formula as $TeX$, and a plain hyphen for each minus sign."""

    def __init__(self, file):
        self.page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser").main
        for formula in self.page.select(".katex"):
            formula.replace_with(f"${formula.annotation.get_text()}$")
        for unread in self.page.select("svg, script, .cite"):
            unread.decompose()
        self.text = words(self.page)

    def says(self, phrase):
        """Whether the prose or an output has the phrase, with no further digit at either end."""
        assert re.search(r"[^\W\d]{2}", phrase), "Give the words around the number."
        return bool(re.search(rf"(?<![\d.-]){re.escape(phrase)}(?!\.?\d)", self.text))

    def row(self, label, *columns):
        """The cells under these headers, in the one row of any table that starts with the label."""
        found = []
        for table in self.page.select("table"):
            head, *rows = ([words(c) for c in row.select("th, td")] for row in table.select("tr"))
            if set(columns) <= set(head):
                found += [[r[head.index(c)] for c in columns] for r in rows if r[0] == label]
        assert len(found) == 1, found
        return found[0]


@pytest.fixture(scope="session")
def chapter(site):
    """``chapter("mean")`` reads that page of the built book."""
    return cache(lambda name: Chapter(site / "book" / f"{name}.html"))

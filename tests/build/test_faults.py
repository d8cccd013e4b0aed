"""Each kind of fault fails the build at its file and line, on a second run too."""

import re

import pytest


def cell(code, tags=""):
    return f"```{{code-cell}}\n:tags: [{tags}]\n{code}\n```"


# name: (the faulty Markdown, what the message must say)
FAULTS = {
    "cell warns": (cell("import warnings; warnings.warn('careful')"), "careful"),
    "numpy warns": (cell("import numpy; numpy.log(0)"), "divide by zero"),
    "cell writes to stderr": (cell("import sys; print('psst', file=sys.stderr)"), "psst"),
    "hidden cell warns": (cell("warnings.warn('unseen')", "remove-cell"), "unseen"),
    "expression raises": ("It is {eval}`undefined_name`.", "NameError"),
    "expression warns": ("It is {eval}`warnings.warn('in prose') or 1`.", "in prose"),
    "expression has no value": ("It is {eval}`None`.", "has no value"),
    "TeX in a line": (r"So $\wronginline$.", r"\wronginline"),
    "TeX on display": ("$$\n\\frac{1}{\\wrongdisplay}\n$$ (eq-bad)", r"\wrongdisplay"),
    "TeX in a heading": (r"## About $\wrongheading$", r"\wrongheading"),
    "TeX in a table": ("| a |\n|---|\n| $\\wrongtable$ |", r"\wrongtable"),
    "TeX in a theorem's title": (
        ":::{prf:definition} On $\\wrongtitle$\n:label: bad-title\nText.\n:::",
        r"\wrongtitle",
    ),
    "TeX in an exercise's title": (
        ":::{exercise} On $\\wrongexercise$\n:label: ex-bad-title\nText.\n:::",
        r"\wrongexercise",
    ),
    "TeX in a caption": (
        ":::{figure} dot.svg\n:alt: A dot.\nAt $\\wrongcaption$.\n:::",
        r"\wrongcaption",
    ),
    "TeX in a plot's caption": (
        cell(
            "from bookkit import figure, panel\n"
            r"figure(panel('x'), caption=r'At $\wrongplot$.', alt='Nothing.')"
        ),
        r"\wrongplot",
    ),
    "ref": ("See {ref}`no-ref`.", "no-ref"),
    "numref": ("See {numref}`no-numref`.", "no-numref"),
    "eq": ("See {eq}`no-eq`.", "no-eq"),
    "prf:ref": ("See {prf:ref}`no-theorem`.", "no-theorem"),
    "term": ("See {term}`no-term`.", "no-term"),
    "cite": ("See {cite:t}`no-source`.", "no-source"),
    "doc": ("See {doc}`no-doc`.", "no-doc"),
    "link": ("See [this](no-page.md).", "no-page"),
    "image without alt": ("![](dot.svg)", "no alt text"),
    "figure without alt": (":::{figure} dot.svg\nA caption.\n:::", "no alt text"),
    "HTML image without alt": ('<img src="dot.svg" alt="">', "no alt text"),
    "plot without alt": (
        cell("import matplotlib.pyplot as plt; plt.plot([1, 2]);"),
        "no alt text",
    ),
    # Last, since nothing runs after it.
    "cell raises": (cell("1 / 0"), "ZeroDivisionError"),
}


@pytest.fixture(scope="module")
def book(tiny_book):
    # The plot comes from a page that runs cleanly, so that the second run finds it in the cache.
    texts = {name: text for name, (text, _) in FAULTS.items()}
    plot = texts.pop("plot without alt")
    book = tiny_book(
        {"faults": "\n\n".join(["# Faults", *texts.values()]) + "\n", "plot": f"# Plot\n\n{plot}\n"}
    )
    book.write("book/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')
    book.write("book/forgotten.md", "# Forgotten\n")
    return book


@pytest.fixture(scope="module", params=["first run", "second run"])
def built(book):
    return book.build()


def test_the_build_fails(built):
    assert built.status != 0


def test_a_page_missing_from_the_contents_is_reported(built):
    assert re.search(r"forgotten\.md.*isn't included in any toctree", built.log)


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_is_reported_where_it_stands(book, built, name):
    text, message = FAULTS[name]
    [page] = [page for page in book.root.glob("book/*.md") if text in page.read_text()]
    first = page.read_text().partition(text)[0].count("\n") + 1
    lines = range(first, first + text.count("\n") + 1)
    place = r"^\S*\.md:\d+:"
    reports = re.findall(rf"^\S*{page.name}:(\d+):(.*?)(?={place}|\Z)", built.log, re.M | re.S)
    assert any(int(line) in lines and message in said for line, said in reports), (lines, built.log)

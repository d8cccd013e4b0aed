"""The PDF of a book with one of everything, and the site's link to it."""

import os
import re
import subprocess
import sys

import pytest
from formats.printed import in_the_margin, text_of
from support.tools import require

from bookbuild.pdf import NAME

PAGES = ("index", "other", "sample", "back")
TEX = "TeX, as docs/formats.md describes"


def make_pdf(book, **env):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "BOOK_"))}
    return subprocess.run(
        [sys.executable, "-m", "bookbuild.pdf"],
        cwd=book.root,
        env={**inherited, "BOOK_REGISTER": "add", **env},
        capture_output=True,
        encoding="utf-8",
    )


def pdf_links(built):
    assert built.status == 0, built.log
    return [{a["href"] for a in built.page(page).select("a[href$='.pdf']")} for page in PAGES]


@pytest.fixture(scope="module")
def book(sample_book):
    require("xelatex", "latexmk", source=TEX)
    book = sample_book()
    done = make_pdf(book)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "margin" not in done.stderr
    return book


@pytest.fixture(scope="module")
def text(book):
    return text_of(book.root / "_build/pdf" / NAME)


def test_it_has_a_title_contents_parts_chapters_and_unnumbered_back_matter(text):
    landmarks = (
        *("Contents", "I. First", "1 Other", "II. Second", "2 Means & more", "Reference"),
        *("Preface", "I. First", "Chapter 1 Other", "II. Second", "Chapter 2 Means & more"),
        *("Back matter", "A number that stands for many", "Robust estimation of a location"),
    )
    assert re.search(".*?".join(map(re.escape, landmarks)), text)
    assert text.startswith("Models, Loss and Estimation")
    assert "Chapter 3" not in text
    assert "Index" not in text


@pytest.mark.parametrize(
    "expected",
    [
        "Definition 1.1 (Squared loss) squared-loss",
        "Compare Theorem 2.1 and (2.1).",
        "See Chapter 1, Definition 1.1 and Exercise 2.1.",
        "mean-minimizes-mse For 3 values",
        "Proof. Read it off (2.1).",
        "Proof. A longer way round",
        "Figure 2.1. A line up to",
        "Figure 2.2. A line that moves.",
        "Exercise 2.1 (Pick one) Which is larger? (a) The median (b) The mean Hint Look at",
        "Solution to Exercise 2.1 The outlier pulls the mean to 3.0.",
        "worked = 29 * 149",
        "A tip of $2 on $10",
        "Value Half 1 0.5 2 1.0 6 3.0",
        "σ₁ = ŷ − θ",
        "ŷ − θ₀ = 3.0",
    ],
)
def test_it_prints(text, expected):
    assert expected in text


def test_figures_are_drawn_and_hidden_code_and_explanations_are_left_out(text):
    assert text.count("Guess θ") == 2
    assert not re.findall(r"hidden_|import |Secret|\?\?", text)


def test_wide_math_and_code_stay_out_of_the_margin(book):
    assert in_the_margin(book.root / "_build/pdf" / NAME) == []


def test_the_site_links_to_it_only_while_it_is_current(book):
    built = book.build()
    assert pdf_links(built) == [{f"../{NAME}"}] * len(PAGES)
    assert (built.html / NAME).read_bytes() == (book.root / "_build/pdf" / NAME).read_bytes()

    book.write("book/index.md", "# A tiny book\n\nNow revised.\n")
    built = book.build()
    assert pdf_links(built) == [set()] * len(PAGES)
    assert not (built.html / NAME).exists()


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("A character that no font has: 漢.", "Missing character: There is no 漢"),
        ("```{raw} latex\n\\ref{nowhere}\n```", "Reference `nowhere' on page"),
        (r"Math that only KaTeX knows: $\R$.", r"\R"),
        ("See {prf:ref}`nowhere`.", "'nowhere' not found"),
    ],
)
def test_a_fault_stops_it_and_leaves_no_older_pdf(tiny_book, source, complaint):
    require("xelatex", "latexmk", source=TEX)
    book = tiny_book({"a": f"# A\n\n{source}\n"})
    book.write(f"_build/pdf/{NAME}", "older")
    done = make_pdf(book)
    assert done.returncode == 1
    assert complaint in done.stderr
    assert not (book.root / "_build/pdf" / NAME).exists()


def test_without_tex_it_says_what_to_install(tiny_book, tmp_path):
    done = make_pdf(tiny_book({}), PATH=str(tmp_path))
    assert done.returncode == 1
    assert done.stderr.startswith("The PDF needs TeX, and xelatex is not on PATH.")
    assert "texlive-xetex" in done.stderr

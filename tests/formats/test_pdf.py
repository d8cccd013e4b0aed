"""The PDF of a book with one of everything, and the site's link to it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from formats.printed import in_the_margin, links_of, pages_of, text_of
from support.tools import require

from bookbuild.pdf import NAME

PAGES = ("index", "other", "sample", "back")
TEX = "TeX, as docs/pdf.md describes"
# Enough of them, and tall enough, that some would straddle two pages.
POLLS = 7
POLL = """
```{{exercise-start}}
:label: ex-poll-{0}
```

Ask {0}?

```{{code-cell}} python
:tags: [remove-input]

choice(*[wrong(f"Not {{n}}.", "Secret.") for n in range(6)], right("Last {0}.", "Secret."))
```

```{{exercise-end}}
```
"""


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
    exercises = Path(__file__).with_name("exercises.md").read_text(encoding="utf-8")
    with (book.root / "book/sample.md").open("a", encoding="utf-8") as chapter:
        chapter.writelines([exercises, *map(POLL.format, range(POLLS))])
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
        "Exercise 2.1 (Pick one) Which is larger? (a) The median (b) The mean Hint on page",
        "What you will be able to do • Double a number.",
        '"""Return twice x.""" return ... Hints on page',
        "(Draw it) What is three times 7? Triple",
        "A tip of $2 on $10",
        "Value Half 1 0.5 2 1.0 6 3.0",
        "σ₁ = ŷ − θ",
        "ŷ − θ₀ = 3.0",
    ],
)
def test_it_prints(text, expected):
    assert expected in text


def test_hints_and_solutions_are_at_the_back_and_nowhere_else(text):
    front, back = text.split("Robust estimation of a location")
    answers = (
        *("Look at the largest value.", "1. First nudge. 2. Second nudge."),
        *("The outlier pulls the mean to 3.0.", "worked = 29 * 149"),
        *("return x + x Add it to itself.", "Three times 7 is 21."),
    )
    assert re.search(".*".join(map(re.escape, answers)), back)
    assert [answer for answer in answers if answer in front] == []
    assert text.count("three times") == 1


def test_an_exercise_and_its_answers_link_to_each_other(book):
    pdf = book.root / "_build/pdf" / NAME
    pages, links = pages_of(pdf), links_of(pdf)
    exercise, hints, solution = (
        next(index for index, page in enumerate(pages) if words in page)
        for words in ("(Write it)", "Hints for Exercise 2.3", "Solution to Exercise 2.3")
    )
    for answer in hints, solution:
        assert {(exercise, answer), (answer, exercise)} <= links
    said = re.search(r"\(Write it\).*?Hints on page (\d+) Solution on page (\d+)", pages[exercise])
    back = re.search(r"Solution to Exercise 2.3 Exercise on page (\d+)", pages[solution])
    numbers = map(int, (back[1], *said.groups()))
    assert len({a - b for a, b in zip((exercise, hints, solution), numbers, strict=True)}) == 1


def test_choices_stay_on_the_page_of_their_question(book):
    pages = pages_of(book.root / "_build/pdf" / NAME)
    for poll in range(POLLS):
        assert any(f"Ask {poll}?" in page and f"Last {poll}." in page for page in pages)


def test_figures_are_drawn_and_hidden_code_and_explanations_are_left_out(text):
    assert text.count("Guess θ") == 2
    assert not re.findall(r"hidden_|import pandas|bookkit|Secret|\?\?", text)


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

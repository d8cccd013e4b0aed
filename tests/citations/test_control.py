"""One tiny book with awkward titles, cited in every way."""

import re
import unicodedata
from urllib.parse import parse_qs

import pybtex.database
import pytest
from support import ROOT
from support.history import commit_all

SITE = "https://some-one.github.io/A_fork/"
TITLE = r"Hölder & $L^2$ <b>: 50% of {Erdős's} \$5"
CFF = """
cff-version: 1.2.0
message: Cite it.
title: software
authors: [{name: Nobody}]
doi: 10.1234/test_only.1
preferred-citation:
  type: book
  year: 2025
  title: Tiny & "True"
  authors:
    - {given-names: Zoë, name-particle: van, family-names: Test}
    - {name: Testers and Friends}
"""
PAGES = {
    "first": r"""
# First $\theta$

## Squared loss

:::{prf:definition} Squared loss
:label: squared-loss
The *squared loss* of θ̂ is $(y - θ)^2$.
:::

(place)=
## More

:::{prf:theorem} TITLE
:label: awkward
Let $n \ge$ {eval}`1 + 1`, as in {prf:ref}`squared-loss`, [here](#place) and {doc}`second`. Then

$$
\begin{aligned} a &= b \\

c &= d \end{aligned}
$$ (pair)

1. [Both] sides of {eq}`pair` are **100%** `equal_`;
2. so is ȳ.

| a | b |
|---|---|
| [1] | $x$ |
:::

:::{prf:proof}
By {prf:ref}`the squared-loss rule <squared-loss>` and {prf:ref}`untitled`.
:::
""".replace("TITLE", TITLE.replace("<", r"\<")),
    "second": "# Second\n\n:::{prf:theorem}\n:label: untitled\nTrue.\n:::\n",
    "all": "# All\n\n```{result-index}\n```\n",
    "how": "# How\n\n```{citation} bibtex awkward\n```\n\n{site}`results.bib`\n",
}


@pytest.fixture(scope="module")
def book(tiny_book):
    book = tiny_book(PAGES)
    book.write("CITATION.cff", CFF)
    book.commit = commit_all(book.root, "2026-03-04")
    return book


@pytest.fixture(scope="module")
def built(book):
    built = book.build(env={"GITHUB_REPOSITORY": "Some-One/A_fork"})
    assert built.status == 0, built.log
    return built


def field(page, name, form):
    return page.select_one(f"#{name} [data-form={form}] > :last-child").text


def test_reference_names_authors_result_edition_doi_and_link(book, built):
    assert field(built.page("first"), "awkward", "reference") == (
        "Zoë van Test and Testers and Friends (2026). "
        "Theorem 1.1 (Hölder & L^2 <b>: 50% of {Erdős’s} $5). "
        f'In Tiny & "True", commit {book.commit[:10]}, 2026-03-04. '
        f"doi:10.1234/test_only.1. {SITE}r/awkward/"
    )
    assert "Theorem 2.1. In" in field(built.page("second"), "untitled", "reference")


def test_a_real_parser_reads_results_bib(built):
    entries = pybtex.database.parse_file(built.html / "results.bib").entries
    assert list(entries) == ["squared-loss", "awkward", "untitled"]
    entry = entries["awkward"]
    assert r"H{\"o}lder {\&} $L^2$" in entry.fields["title"]
    assert [author.last_names for author in entry.persons["author"]] == [
        ["Test"],
        ["{Testers and Friends}"],
    ]


def test_every_copy_of_an_entry_is_the_same(built):
    entry = field(built.page("first"), "awkward", "bibtex")
    assert entry in (built.html / "results.bib").read_text()
    assert built.page("how").select_one(".citation-example pre").text.strip() == entry
    assert built.page("how").find("a", string="results.bib")["href"] == "../results.bib"


@pytest.mark.parametrize(
    ("style", "packages"),
    [
        *((style, "") for style in ("plain", "plainnat", "alpha", "biblatex")),
        ("plain", r"\usepackage{hyperref}"),
    ],
)
def test_a_copied_entry_prints_one_address_and_one_date(built, typeset, style, packages):
    entry = field(built.page("first"), "awkward", "bibtex")
    text = unicodedata.normalize("NFC", typeset(r"\nocite{awkward}", entry, style, packages))
    for part in ("Zoë van Test", "Hölder & L2", "50% of {Erdős’s} $5"):
        assert part in text
    for once in (f"{SITE}r/awkward/", "10.1234/test_only.1"):
        assert text.replace(" ", "").count(once) == 1
    assert len(re.findall(r"\b2026\b", text)) == 1


def test_statements_compile(built, typeset):
    page = built.page("first")
    text = typeset("\n\n".join(field(page, name, "latex") for name in ("squared-loss", "awkward")))
    assert "n ≥ 2, as in Definition 1.1, here and Second" in text
    assert "[Both] sides of (1.1) are 100% equal" in text
    assert text.count("(1.1)") == 2


def test_a_theorem_links_to_its_test_and_to_what_its_proof_uses(book, built):
    notes = built.page("first").select_one("#awkward .cite-notes")
    tests = f"https://github.com/Some-One/A_fork/blob/{book.commit}/tests/results"
    assert {link.text: link["href"] for link in notes.select("a:not(.cite-report)")} == {
        "Definition 1.1": "#squared-loss",
        "Theorem 2.1": "second.html#untitled",
        "test": f"{tests}/test_awkward.py",
    }
    assert "not a formal proof" in notes.text
    assert not built.page("first").select("#squared-loss .cite-test")


def test_a_reference_keeps_the_authors_words(built):
    assert built.page("first").find("a", string="the squared-loss rule")["href"] == "#squared-loss"


def test_a_section_gives_its_anchor_up_to_a_result(built):
    [owner] = built.page("first").select("#squared-loss")
    assert "definition" in owner["class"]
    assert built.page("first").select_one("section#section-squared-loss")


def test_scholar_tags_and_canonical_address(built):
    page = built.page("first")
    tags = [(tag["name"], tag["content"]) for tag in page.select("head meta[name^=citation_]")]
    assert tags == [
        ("citation_title", "First θ"),
        ("citation_inbook_title", 'Tiny & "True"'),
        ("citation_author", "Zoë van Test"),
        ("citation_author", "Testers and Friends"),
        ("citation_publication_date", "2025"),
        ("citation_doi", "10.1234/test_only.1"),
        ("citation_fulltext_html_url", f"{SITE}book/first.html"),
    ]
    assert page.select_one("link[rel=canonical]")["href"] == f"{SITE}book/first.html"


def test_index_has_statements_that_lead_back_and_claim_no_anchor(built):
    entries = built.page("all").select(".statement")
    assert [(entry.a.text, entry.a["href"]) for entry in entries] == [
        ("Definition 1.1", "first.html#squared-loss"),
        ("Theorem 1.1", "first.html#awkward"),
        ("Theorem 2.1", "second.html#untitled"),
    ]
    links = {link.text: link["href"] for link in entries[1]("a")}
    assert links["(1.1)"] == "first.html#equation-pair"
    assert links["here"] == "first.html#place"
    assert entries[1].select(".katex-display")
    assert not built.page("all").select(".statement[id], .statement [id]")


def test_a_result_has_a_link_to_report_an_error_in_it(book, built):
    form, _, query = built.page("first").select_one("#awkward .cite-report")["href"].partition("?")
    assert form == "https://github.com/Some-One/A_fork/issues/new"
    assert parse_qs(query)["title"] == ["Error in Theorem 1.1 (awkward)"]
    assert f"{SITE}r/awkward/ (commit {book.commit[:10]}" in parse_qs(query)["body"][0]


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(
    ("address", "anchor"), [("r/awkward/", "awkward"), ("eq/pair/", "equation-pair")]
)
def test_permanent_links_lead_to_their_place(built, serve, visit, address, anchor, script):
    site = serve(built.html)
    tab = visit(site + address, java_script_enabled=script)
    tab.page.wait_for_url(f"{site}book/first.html#{anchor}")
    assert tab.page.locator(":target").get_attribute("id") == anchor


def test_keyboard_opens_the_control_and_copies_each_form(built, serve, visit):
    permissions = ["clipboard-read", "clipboard-write"]
    tab = visit(serve(built.html) + "book/first.html", permissions=permissions)
    page = tab.page
    page.locator("#awkward .cite summary").press("Enter")
    for form, tabs in (("link", 1), ("reference", 2), ("bibtex", 1), ("latex", 1)):
        for _ in range(tabs):
            page.keyboard.press("Tab")
        page.keyboard.press("Space")
        page.locator(f"#awkward [data-form={form}] button", has_text="Copied").wait_for()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == field(built.page("first"), "awkward", form)
    assert tab.errors == tab.missing == tab.outside == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_open_control_fits_a_phone_and_passes_axe(built, serve, visit, scheme):
    phone = {"width": 320, "height": 640}
    page = visit(serve(built.html) + "book/first.html", viewport=phone, color_scheme=scheme).page
    page.locator("#awkward .cite summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    assert page.evaluate("tags => axe.run('.cite', {runOnly: tags})", tags)["violations"] == []

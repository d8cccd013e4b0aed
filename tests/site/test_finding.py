"""The 404 page, the sitemap, descriptions, reports of errors, and the glossary's derived links."""

from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from support.toc import PAGES


@pytest.mark.parametrize(
    ("mistyped", "meant"),
    [
        ("r/median/", "book/median.html#median-minimizes-mae"),
        ("r/mean-minimises-mse", "book/mean.html#mean-minimizes-mse"),
        ("eq/eq-varience/", "book/mean.html#equation-eq-variance"),
        ("book/hubr.html", "book/huber.html"),
        ("a/b/c/d/glossary", "book/glossary.html"),
    ],
)
def test_a_mistyped_address_offers_what_was_meant(visit, address, mistyped, meant):
    tab = visit(address + mistyped)
    expect(tab.page.locator("ul.search a").first).to_have_js_property("href", address + meant)
    expect(tab.page.locator("#book-contents")).to_have_css("position", "fixed")


def test_an_address_in_a_withdrawn_edition_leads_to_the_reason_and_the_current_text(visit, folder):
    root = folder.removesuffix("book/")
    tab = visit(root + "v/v0.9/r/second/")
    assert tab.missing == [root + "v/v0.9/r/second/"]
    tab.page.get_by_role("link", name="v0.9 has been withdrawn").click()
    expect(tab.page.get_by_text("It was salty.")).to_be_visible()
    tab.page.go_back()
    tab.page.get_by_role("link", name="same address in the current text").click()
    expect(tab.page).to_have_url(folder + "sample.html#second")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_404_page_leads_home_from_any_depth(visit, folder, scripts):
    tab = visit(folder + "x/100%/y/", java_script_enabled=scripts)
    tab.page.get_by_role("link", name="its front page").click()
    expect(tab.page).to_have_url(folder + "index.html")
    assert [error for error in tab.errors if "404" not in error] == []


def test_a_copy_under_another_path_still_has_its_404_page(visit, site, serve):
    root = serve(site)
    first = visit(root + "r/median/").page.locator("ul.search a").first
    expect(first).to_have_js_property("href", root + "book/median.html#median-minimizes-mae")


@pytest.fixture(scope="module")
def heads(site):
    texts = [(site / f"{page}.html").read_text(encoding="utf-8") for page in PAGES]
    return [BeautifulSoup(text.partition("</head>")[0], "html.parser") for text in texts]


def test_the_sitemap_lists_each_page_at_its_canonical_address(site, heads):
    listed = ElementTree.parse(site / "sitemap.xml").findall(".//{*}loc")
    canonical = [head.select_one("link[rel=canonical]")["href"] for head in heads]
    assert [address.text for address in listed] == canonical


def test_each_page_has_a_description_of_its_own(heads):
    found = [head.select("meta[name=description]") for head in heads]
    descriptions = {tag["content"] for (tag,) in found}
    assert len(descriptions) == len(PAGES)
    assert [text for text in descriptions if not 30 < len(text) <= 200 or "\\" in text] == []


def test_a_description_stays_text(built):
    description = built.page("opening").select_one("meta[name=description]")["content"]
    assert description == "See (2.2), Theorem 2.2 and “a dash” & <no> more."


def test_a_report_names_its_page(built):
    link = urlsplit(built.page("sample").select_one("footer .report")["href"])
    form = parse_qs(link.query)
    assert link.path.endswith("/issues/new")
    assert "Salt & <pepper>" in form["title"][0]
    assert "/book/sample.html" in form["body"][0]


def test_the_glossary_derives_where_things_are_first_used(built):
    glossary = built.page("glossary")
    cells = [row.select("td")[-1] for row in glossary.select(".notation tbody tr")]
    assert [cell.text.strip() for cell in cells] == ["Chapter 2", "Chapter 2", ""]
    anchor = cells[1].a["href"].removeprefix("sample.html#")
    assert built.page("sample").find(id=anchor).annotation.text == "e"
    assert [link["href"] for link in glossary.select("dd a")] == ["opening.html#about-pinch"]

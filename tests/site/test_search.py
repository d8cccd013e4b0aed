"""Search, as a reader uses it: from the sidebar of another page."""

import re

import pytest
from playwright.sync_api import expect


def search(visit, address, word):
    tab = visit(address + "book/index.html")
    tab.page.get_by_role("searchbox").fill(word)
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".search-summary")).to_contain_text("finished", timeout=30_000)
    tab.page.wait_for_load_state("networkidle")
    return tab


def test_a_function_name_finds_its_reference_first(visit, address):
    first = search(visit, address, "fit_linear").page.locator("ul.search a").first
    expect(first).to_have_text("estimation.fit_linear")


@pytest.mark.parametrize(
    ("word", "chapter"), [("Huber", "huber"), ("median", "median"), ("bulge", "transformations")]
)
def test_the_right_chapter_is_among_the_first_three(visit, address, word, chapter):
    tab = search(visit, address, word)
    results = tab.page.locator("ul.search > li")
    first_three = [result.locator("a").get_attribute("href") for result in results.all()[:3]]
    assert f"book/{chapter}.html" in first_three
    found = results.nth(first_three.index(f"book/{chapter}.html"))
    expect(found.locator("p")).to_contain_text(word, ignore_case=True)
    for excerpt in results.locator("p").all_inner_texts():
        assert len(excerpt.split()) >= 3
        assert not re.search(r"\\[a-zA-Z]|[\^_]\{|Launch in Binder|@\w+\{|#", excerpt)
    assert tab.errors == tab.missing == tab.outside == []

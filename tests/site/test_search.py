"""Search, as a reader uses it: from the sidebar of another page."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("word", "chapter"), [("Huber", "huber"), ("median", "median"), ("bulge", "transformations")]
)
def test_the_right_chapter_is_among_the_first_three(visit, address, word, chapter):
    tab = visit(address + "book/index.html")
    tab.page.get_by_role("searchbox").fill(word)
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".search-summary")).to_contain_text("finished", timeout=30_000)
    tab.page.wait_for_load_state("networkidle")

    results = tab.page.locator("ul.search > li")
    first_three = [result.locator("a").get_attribute("href") for result in results.all()[:3]]
    assert f"book/{chapter}.html" in first_three
    found = results.nth(first_three.index(f"book/{chapter}.html"))
    expect(found.locator("p")).to_contain_text(word, ignore_case=True)
    for excerpt in results.locator("p").all_inner_texts():
        assert len(excerpt.split()) >= 3
        assert not re.search(r"\\[a-zA-Z]|[\^_]\{|Launch in Binder|@\w+\{|#", excerpt)
    assert tab.errors == tab.missing == tab.outside == []

"""Every chapter's deck, held against its page and the edges of the screen."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from support.toc import CHAPTERS

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
MOST_BYTES = 900_000  # Every edition keeps every deck.


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_deck_has_its_chapter_and_reads_from_the_back(site, serve, visit, chapter):
    deck = f"slides/{Path(chapter).name}.html"
    tab = visit(serve(site) + deck, viewport={"width": 1280, "height": 720})
    tab.page.wait_for_selector(".reveal.ready")
    assert tab.page.evaluate(FAULTS) == []
    assert (tab.outside, tab.errors, tab.missing) == ([], [], [])
    assert (site / deck).stat().st_size < MOST_BYTES

    page = BeautifulSoup((site / f"{chapter}.html").read_text(encoding="utf-8"), "html.parser")
    assert page.find("a", href=f"../{deck}")
    numbered = page.select(
        ":is(.theorem, .definition, .exercise:has(fieldset)) > .statement-title .caption-number,"
        "figure:not(.solution *, .exercise *) .caption-number"
    )
    labels = set(tab.page.locator("h2 .label").all_text_contents())
    assert numbered
    assert {tag.get_text().strip() for tag in numbered} <= labels

"""A reference shows its target in place."""

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize(
    ("link", "shown"),
    [("Theorem 2.2", "So does this."), ("(2.2)", "a = b"), ("dash", "two fingers")],
)
def test_hovering_shows_the_target_from_another_page(visit, folder, link, shown):
    tab = visit(folder + "opening.html")
    page, preview = tab.page, tab.page.locator(".preview")
    fetched = "performance.getEntriesByType('resource').map(entry => entry.name)"
    assert [name for name in page.evaluate(fetched) if name.endswith(".html")] == []
    page.get_by_role("link", name=link).hover()
    expect(preview).to_contain_text(shown)
    assert preview.locator("[id], .cite").count() == 0
    for hidden_math in preview.locator(".katex-mathml").all():  # This page had no math of its own.
        expect(hidden_math).to_have_css("position", "absolute")
    preview.hover()
    page.wait_for_timeout(400)
    expect(preview).to_be_visible()
    page.locator("h1").hover()
    expect(preview).to_be_hidden()
    assert tab.errors == tab.missing == []


def test_focus_shows_it_escape_hides_it_and_enter_follows(visit, folder):
    page = visit(folder + "opening.html").page
    page.get_by_role("link", name="(2.2)").focus()
    page.keyboard.press("Tab")
    expect(page.locator(".preview")).to_contain_text("So does this.")
    expect(page.locator(":focus")).to_have_attribute("aria-describedby", "reference-preview")
    page.keyboard.press("Escape")
    expect(page.locator(".preview")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page).to_have_url(folder + "sample.html#second")


def test_a_first_tap_shows_it_and_a_second_follows(visit, folder):
    page = visit(folder + "sample.html", **PHONE).page
    link, preview = page.get_by_role("link", name="pinch"), page.locator(".preview")
    link.tap()
    expect(preview).to_contain_text("pinch dash As much")
    box = preview.bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]
    assert 0 <= box["y"] <= 640 - box["height"]
    page.touchscreen.tap(3, 3)
    expect(preview).to_be_hidden()
    link.tap()
    expect(preview.get_by_role("link", name="Go to it")).to_be_visible()
    link.tap()
    expect(page).to_have_url(folder + "glossary.html#term-pinch")


def test_a_tap_follows_the_link_if_the_preview_cannot_be_had(visit, folder):
    page = visit(folder + "opening.html", **PHONE).page
    page.route("**/sample.html", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Theorem 2.2").tap()
    expect(page).to_have_url(folder + "sample.html#second")

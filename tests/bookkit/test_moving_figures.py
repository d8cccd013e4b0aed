"""Sliders and surfaces, in a browser."""

import pytest
from playwright.sync_api import expect


def picture(page):
    return page.locator("book-slider .figure-panels").inner_html()


def test_the_keyboard_picks_a_frame_and_nothing_shifts(visit, sample):
    page = visit(sample).page
    slope, readout = page.get_by_role("slider", name="Slope"), page.locator(".figure-readout")
    start, box = picture(page), page.locator("book-slider").bounding_box()
    expect(readout).to_have_text("slope 2 of <b>one</b>")

    slope.press("ArrowRight")
    expect(readout).to_have_text("slope 3 of <b>one</b>")
    expect(slope).to_have_attribute("aria-valuetext", "3")
    assert picture(page) != start
    assert page.locator("book-slider").bounding_box()["height"] == box["height"]

    slope.press("ArrowLeft")
    assert picture(page) == start


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_mouse_and_touch_pick_a_frame(visit, sample, gesture):
    page = visit(sample, has_touch=True, viewport={"width": 320, "height": 800}).page
    getattr(page.get_by_role("slider", name="Slope"), gesture)(position={"x": 3, "y": 16})
    expect(page.locator(".figure-readout")).to_have_text("slope 1 of <b>one</b>")


def test_an_authors_text_stays_text(visit, sample):
    tab = visit(sample)
    tab.page.get_by_role("slider", name="Name").press("End")
    expect(tab.page.locator(".figure-readout")).to_have_text("slope 2 of </script>two")
    expect(tab.page.get_by_role("img", name='A "rising" <line>.')).to_contain_text("</script>two")
    assert tab.page.locator("book-slider b").count() == 0
    assert tab.errors == []


def test_colors_follow_the_theme(visit, sample):
    strokes = {
        visit(sample, color_scheme=theme)
        .page.locator("book-slider path[style*='--figure-c1']")
        .evaluate("line => getComputedStyle(line).stroke")
        for theme in ("light", "dark")
    }
    assert len(strokes) == 2


def test_without_javascript_there_is_a_still_and_no_dead_control(visit, sample):
    page = visit(sample, java_script_enabled=False).page
    expect(page.locator("figure .figure-panels > svg:visible")).to_have_count(2)
    expect(page.locator(".figure-readout")).to_have_text("slope 2 of <b>one</b>")
    expect(page.locator("main :is(input, button):visible")).to_have_count(0)
    expect(page.get_by_text("Four")).to_be_visible()


def test_a_surface_loads_its_library_on_demand_and_turns(visit, sample):
    tab = visit(sample)
    page = tab.page
    fetched = "performance.getEntriesByType('resource').some(r => r.name.includes('plotly'))"
    eye = "document.querySelector('.figure-view').layout.scene.camera.eye"
    assert not page.evaluate(fetched)

    page.get_by_role("button", name="Turn it in 3-D").press("Enter")
    turn = page.get_by_role("slider", name="Turn")
    expect(turn).to_be_focused(timeout=60_000)
    assert page.evaluate(fetched)

    turn.press("Home")
    expect(turn).to_have_attribute("aria-valuetext", "−180°")
    page.wait_for_function(f"{eye}.y > 1")

    view = page.locator(".figure-view")
    view.hover()
    box = view.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 2, steps=5)
    page.mouse.up()
    expect(turn).not_to_have_attribute("aria-valuetext", "−180°", timeout=30_000)
    assert (tab.outside, tab.errors, tab.missing) == ([], [], [])

"""Sliders and surfaces, in a browser."""

from io import BytesIO

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 640}}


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
        .page.locator("book-slider path[stroke='#b85c00']")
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


def swipe(page, target, dx, dy):
    """Put a finger on the middle of the target, and draw it along."""
    target.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, scrolled = target.bounding_box(), page.evaluate("scrollY")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = page.context.new_cdp_session(page)
    for step in range(6):
        finger = {"x": x + dx * step / 5, "y": y + dy * step / 5}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return scrolled


def test_a_finger_steps_through_many_values_one_at_a_time(visit, figures):
    page = visit(figures, **PHONE).page
    for way, rank in ("down", "59"), ("down", "58"), ("up", "59"), ("up", "60"), ("up", "60"):
        page.get_by_role("button", name=f"Rank: step {way}").tap()
        expect(page.locator(".figure-readout")).to_have_text(f"rank {rank}")
        expect(page.get_by_role("slider", name="Rank")).to_have_attribute("aria-valuetext", rank)


def test_a_swipe_up_a_track_scrolls_the_page_and_one_along_it_slides(visit, figures):
    page = visit(figures, **PHONE).page
    rank = page.get_by_role("slider", name="Rank")
    before = swipe(page, rank, 12, -100)
    page.wait_for_function(f"scrollY > {before} + 50")
    expect(rank).to_have_value("59")
    expect(page.locator(".figure-readout")).to_have_text("rank 60")

    page.reload()
    swipe(page, rank, -150, 10)
    expect(page.locator(".figure-readout")).to_have_text("rank 1")


def test_a_slider_keeps_its_arrows_and_no_other_key(visit, sample):
    page = visit(sample).page
    page.evaluate("heard = []; addEventListener('keydown', event => heard.push(event.key))")
    for key in "ArrowRight", "Tab":
        page.get_by_role("slider", name="Slope").press(key)
    assert page.evaluate("heard") == ["Tab"]
    expect(page.get_by_role("slider", name="Name")).to_be_focused()


def test_a_surface_opens_on_demand_turns_scrolls_prints_and_closes(visit, figures):
    tab = visit(figures, has_touch=True, viewport=PHONE["viewport"])
    page = tab.page
    fetched = "performance.getEntriesByType('resource').some(r => r.name.includes('plotly'))"
    eye = "document.querySelector('.figure-view > div').layout.scene.camera.eye"
    view, still = page.locator(".figure-view"), page.locator("book-surface .figure-panels > svg")
    turn, tilt = (page.get_by_role("slider", name=name) for name in ("Turn", "Tilt"))
    assert not page.evaluate(fetched)

    page.get_by_role("button", name="Turn it in 3-D").press("Enter")
    expect(turn).to_be_focused(timeout=60_000)
    expect(still).to_be_hidden()
    title = view.get_by_text("Height: MAE").bounding_box()
    assert title["x"] >= view.bounding_box()["x"]
    for place in "45", "10":
        turn.fill(place)
        tilt.press("Home")
        pixels = imread(BytesIO(view.screenshot()))
        assert pixels.std(axis=(0, 1)).max() > 0.05
        assert (pixels[30:-1, [0, -1]] == pixels[30, 0]).all(), "a title reaches the edge"
    turn.press("Home")
    page.wait_for_function(f"{eye}.y > 1")

    swipe(page, view, -100, 40)
    expect(turn).to_have_attribute("aria-valuetext", "−130°")
    expect(tilt).to_have_attribute("aria-valuetext", "35°")

    view.hover()
    page.mouse.down()
    page.mouse.move(180, 0)
    page.mouse.up()
    expect(tilt).to_have_attribute("aria-valuetext", "15°")
    page.wait_for_function(f"0 < {eye}.z && {eye}.z < 1")

    view.hover()
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, 60)
    page.wait_for_function(f"scrollY > {before}")
    before = swipe(page, view, 0, 100)
    page.wait_for_function(f"scrollY < {before} - 50")
    expect(tilt).to_have_attribute("aria-valuetext", "15°")

    page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(view).to_be_hidden()
    page.emulate_media(media="screen")

    page.get_by_role("button", name="Close the 3-D view").press("Enter")
    expect(still).to_be_visible()
    expect(turn).to_be_hidden()
    expect(page.get_by_role("button", name="Turn it in 3-D")).to_be_focused()
    assert (tab.outside, tab.errors, tab.missing) == ([], [], [])

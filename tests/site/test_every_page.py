"""What holds on every page, in both themes, on a phone and on a wide screen.

Each page is loaded once, and all the checks share that load. A theme changes only colors, and a
width only the layout, so each check is made in the states that can change its answer.
"""

import io
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect
from support import ROOT
from support.browser import Tab, open_tab, transfers
from support.toc import CHAPTERS

SCRIPTS = (ROOT / "node_modules/axe-core/axe.min.js", Path(__file__).with_name("probes.js"))
NARROWEST, PHONE, WIDE = 320, 360, 1280
BUDGET = 200_000  # bytes over the wire, gzipped, for a chapter on arrival with an empty cache
SMALLEST_FIGURE_TEXT = 9  # CSS pixels
RAW_MARKUP = re.compile(
    r"""
    \\[a-zA-Z(\[$]                      # a TeX command, or an escape left in
    | \$\$ | \$[^\s\d$][^$]*\$          # math between dollars; a price has a digit after its dollar
    | [\^_]\{
    | \{[a-z:-]+\} | ` | :::            # a role, a directive or a fence
    | :(label|class|tags):
    | \*\*\w | \]\( | \)=$              # Markdown emphasis, a link or a target
    """,
    re.VERBOSE,
)


@dataclass
class View:
    tab: Tab
    arrival: dict[str, int]
    state: tuple | None = None

    def ask(self, probe, argument=None):
        return self.tab.page.evaluate(f"argument => probes.{probe}(argument)", argument)

    def at(self, width, theme="light", unfolded=True):
        """Put the page in this state, and let it settle."""
        if self.state != (width, theme, unfolded):
            self.state = (width, theme, unfolded)
            self.tab.page.set_viewport_size({"width": width, "height": 800})
            self.tab.page.emulate_media(color_scheme=theme)
            self.ask("unfold", unfolded)
        return self


@pytest.fixture(scope="module")
def tab(browser, address):
    with open_tab(browser, address) as tab:
        yield tab


@pytest.fixture(scope="module")
def view(tab, address, page_file):
    tab.page.goto("about:blank")
    tab.page.set_viewport_size({"width": WIDE, "height": 800})
    for faults in (tab.outside, tab.missing, tab.errors):
        faults.clear()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.goto(address + page_file)
    arrival = transfers(tab.page)
    for script in SCRIPTS:
        tab.page.add_script_tag(path=script)
    return View(tab, arrival)


def brightness(picture):
    """The median pixel of a screenshot, from 0 for black to 1 for white."""
    return np.median(imread(io.BytesIO(picture), format="jpeg")) / 255


def test_a_chapter_arrives_within_the_budget(view, page_file):
    assert all(view.arrival.values()), "a transfer was not measured"
    if page_file.removesuffix(".html") in CHAPTERS:
        assert sum(view.arrival.values()) <= BUDGET, view.arrival


@pytest.mark.parametrize(
    ("width", "unfolded"), [(WIDE, False), (NARROWEST, False), (NARROWEST, True), (WIDE, True)]
)
def test_only_wide_things_scroll_sideways(view, width, unfolded):
    view.at(width, unfolded=unfolded)
    assert view.ask("overflow") == []
    assert view.ask("badScrollers") == []


def test_math_reaches_a_screen_reader(view):
    assert view.at(WIDE).ask("mathWithoutMathML") == []


def test_math_and_code_are_not_to_be_translated(view):
    assert view.ask("translatable") == []


def test_no_raw_markup_shows(view):
    assert [text for text in view.at(WIDE).ask("prose") if RAW_MARKUP.search(text)] == []


def test_ids_are_unique(view):
    assert view.ask("duplicateIds") == []


def test_no_accessibility_violation(view):
    assert view.at(WIDE).ask("axeViolations") == []
    # Only the sizes of things, and what has a name when its label is hidden, differ on a phone.
    by_layout = ["target-size", "scrollable-region-focusable", "button-name", "link-name"]
    assert view.at(NARROWEST, unfolded=False).ask("axeViolations", by_layout) == []
    by_color = ["color-contrast", "link-in-text-block"]
    assert view.at(NARROWEST, "dark").ask("axeViolations", by_layout + by_color) == []


def test_page_and_figures_follow_the_theme(view):
    page = view.at(NARROWEST, "dark").tab.page
    assert brightness(page.screenshot(type="jpeg")) < 0.5
    for figure in page.locator("main figure").all():
        assert brightness(figure.screenshot(type="jpeg")) < 0.35, figure.inner_text()
    assert brightness(view.at(NARROWEST).tab.page.screenshot(type="jpeg")) > 0.5


@pytest.mark.parametrize("width", [NARROWEST, WIDE])
def test_figures_are_legible_and_sliders_respond_at_both_ends(view, width):
    assert view.at(width).ask("smallFigureText", SMALLEST_FIGURE_TEXT) == []
    for slider in view.tab.page.locator("book-slider input").all():
        figure = slider.locator("xpath=ancestor::figure[1]")
        ends = []
        for key in ("Home", "End"):
            slider.press(key)
            drawing = figure.locator("svg").evaluate_all("all => all.map(svg => svg.outerHTML)")
            ends.append((slider.get_attribute("aria-valuetext"), drawing))
            assert view.ask("duplicateIds") == []
        for at_start, at_end in zip(*ends, strict=True):
            assert at_start != at_end, figure.inner_text()


def test_no_display_or_table_is_cut_off_on_a_phone(view):
    """To mend one, break the long row of its `aligned`, or take a term out of its brackets."""
    assert view.at(PHONE).ask("cutOff") == []


def test_the_contents_can_be_reached(view):
    page = view.at(PHONE).tab.page
    links = page.locator("#book-contents li a:visible")
    expect(links).to_have_count(0)
    page.locator("header .menu-button").click()
    expect(page.locator("#book-contents form")).to_be_visible()
    expect(links.first).to_be_visible()
    page.keyboard.press("Escape")
    view.at(WIDE)
    expect(links.first).to_be_visible()


def test_every_surface_turns(view):
    # Drawing in 3-D without a graphics card is slow, so it is small and each slider moves once.
    page = view.at(PHONE).tab.page
    assert page.locator("input[type=range]:not(book-slider *, book-surface *)").count() == 0
    for surface in page.locator("book-surface").all():
        surface.locator(".figure-open button").click()
        sliders, drawing = surface.locator("input").all(), surface.locator(".figure-view")
        expect(sliders[0]).to_be_focused(timeout=60_000)
        pictures = {drawing.screenshot()}
        for slider in sliders:
            slider.press("PageUp")
            pictures.add(drawing.screenshot())
        assert len(pictures) == 1 + len(sliders)
        page.keyboard.press("Escape")


def test_nothing_failed_or_left_the_site(view):
    """This comes last, so that it covers whatever the other checks set off."""
    assert view.tab.outside == []
    assert view.tab.missing == []
    assert view.tab.errors == []

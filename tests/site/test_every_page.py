"""What holds on every page, in both themes, on a phone and on a wide screen.

Each page is loaded once for each theme and width, and all the checks share that load.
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
from support.browser import Tab, open_tab

SCRIPTS = (ROOT / "node_modules/axe-core/axe.min.js", Path(__file__).with_name("probes.js"))
PHONE, WIDE = 320, 1280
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
    theme: str
    width: int

    def ask(self, probe, argument=None):
        return self.tab.page.evaluate(f"argument => probes.{probe}(argument)", argument)


@pytest.fixture(
    scope="module",
    params=[(theme, width) for theme in ("light", "dark") for width in (PHONE, WIDE)],
    ids=lambda setting: "{}-{}".format(*setting),
)
def setting(request):
    return request.param


@pytest.fixture(scope="module")
def view(browser, address, page_file, setting):
    theme, width = setting
    size = {"width": width, "height": 800}
    with open_tab(browser, address, color_scheme=theme, viewport=size) as tab:
        tab.page.goto(address + page_file)
        for script in SCRIPTS:
            tab.page.add_script_tag(path=script)
        yield View(tab, theme, width)


@pytest.fixture
def unfolded(view):
    view.ask("unfold", True)
    return view


def brightness(picture):
    """The median pixel of a screenshot, from 0 for black to 1 for white."""
    return np.median(imread(io.BytesIO(picture))[..., :3])


@pytest.mark.parametrize("open_folds", [False, True], ids=["folded", "unfolded"])
def test_only_wide_things_scroll_sideways(view, open_folds):
    view.ask("unfold", open_folds)
    assert view.ask("overflow") == []
    assert view.ask("badScrollers") == []


def test_no_accessibility_violation(view):
    # Folding changes no color and the theme changes nothing else, so one folded run is enough.
    if view.theme == "light":
        view.ask("unfold", False)
        assert view.ask("axeViolations", {"color-contrast": {"enabled": False}}) == []
    view.ask("unfold", True)
    assert view.ask("axeViolations", {}) == []


def test_math_reaches_a_screen_reader(unfolded):
    assert unfolded.ask("mathWithoutMathML") == []


def test_no_raw_markup_shows(unfolded):
    assert [text for text in unfolded.ask("prose") if RAW_MARKUP.search(text)] == []


def test_ids_are_unique(view):
    assert view.ask("duplicateIds") == []


def test_figure_text_is_legible(unfolded):
    assert unfolded.ask("smallFigureText", SMALLEST_FIGURE_TEXT) == []


def test_page_and_figures_follow_the_theme(unfolded):
    page = unfolded.tab.page
    assert (brightness(page.screenshot()) < 0.5) == (unfolded.theme == "dark")
    if (unfolded.theme, unfolded.width) == ("dark", PHONE):
        for figure in page.locator("main figure").all():
            assert brightness(figure.screenshot()) < 0.35, figure.inner_text()


def test_every_slider_responds_at_both_ends(unfolded):
    for slider in unfolded.tab.page.locator("book-slider input").all():
        figure = slider.locator("xpath=ancestor::figure[1]")
        ends = []
        for key in ("Home", "End"):
            slider.press(key)
            drawing = figure.locator("svg").evaluate_all("all => all.map(svg => svg.outerHTML)")
            ends.append((slider.get_attribute("aria-valuetext"), drawing))
            assert unfolded.ask("duplicateIds") == []
        for at_start, at_end in zip(*ends, strict=True):
            assert at_start != at_end, figure.inner_text()


def test_every_surface_turns(unfolded):
    page = unfolded.tab.page
    assert page.locator("input[type=range]:not(book-slider *, book-surface *)").count() == 0
    # Drawing in 3-D without a graphics card is slow, so one view of each page does it.
    if (unfolded.theme, unfolded.width) == ("light", WIDE):
        for surface in page.locator("book-surface").all():
            surface.get_by_role("button").click()
            for slider in surface.locator("input").all():
                expect(slider).to_be_visible(timeout=60_000)
                pictures = set()
                for keys in (["Home"], ["End", "PageDown"]):  # A full turn ends where it began.
                    for key in keys:
                        slider.press(key)
                    pictures.add(surface.locator(".figure-view").screenshot())
                assert len(pictures) == 2


def test_the_contents_can_be_reached(view):
    page = view.tab.page
    first_link = page.locator("#book-contents li a").first
    if view.width == PHONE:
        expect(first_link).to_be_hidden()
        page.locator("header .menu-button").click()
        expect(page.locator("#book-contents form")).to_be_visible()
    expect(first_link).to_be_visible()
    page.keyboard.press("Escape")


def test_nothing_failed_or_left_the_site(view):
    """This comes last, so that it covers whatever the other checks set off."""
    assert view.tab.outside == []
    assert view.tab.missing == []
    assert view.tab.errors == []

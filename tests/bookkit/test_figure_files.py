"""Each figure as a file that stands alone."""

import io
from xml.etree import ElementTree

import matplotlib.image
import numpy as np
import vl_convert

ORANGE = np.array([0xB8, 0x5C, 0x00, 0xFF]) / 255


def orange(svg, **options):
    """Where a viewer that is no browser, and knows nothing of the page, draws the lines."""
    pixels = matplotlib.image.imread(io.BytesIO(vl_convert.svg_to_png(svg, **options)))
    return np.isclose(pixels, ORANGE, atol=0.01).all(axis=-1)


def read(built, number):
    return (built.html / f"figures/figures/figures-{number}.svg").read_text(encoding="utf-8")


def test_all_panels_are_in_one_file_in_their_colors(built):
    drawn = orange(read(built, 1))
    quarters = [part for half in np.array_split(drawn, 2) for part in np.array_split(half, 2, 1)]
    assert all(part.sum() > 500 for part in quarters)
    # The steep line of the last panel stops at its axes, short of the panel above.
    assert quarters[1].sum() < 2 * quarters[0].sum()


def test_a_file_has_its_credit_caption_and_setting(built):
    first, second = (ElementTree.fromstring(read(built, number)) for number in (1, 2))
    assert first.find("{*}title").text.startswith("Figure 2.1. Here x<y and y>z")
    assert first.find("{*}desc").text == "Four <rising> lines."
    lines = " ".join(text.text for text in second.findall("{*}text"))
    assert lines.startswith("Rank: 60. rank 60 Figure 2.2 of Models, Loss and Estimation, by ")
    assert "CC BY 4.0. https://" in lines
    assert lines.replace(" ", "").endswith("/book/figures.html#figure-2")


def test_every_figure_links_to_its_file_and_the_folder_lists_them(visit, figures):
    tab = visit(figures)
    page = tab.page
    assert page.locator("figure .figure-file").count() == page.locator("figure").count() == 3
    page.get_by_role("link", name="Enlarge or save Figure 2.3").click()
    page.wait_for_url("**/figures/figures/figures-3.svg")
    assert page.locator("text", has_text="MAE").is_visible()
    page.goto(page.url.removesuffix("figures-3.svg"))
    assert page.get_by_role("img").count() == 3
    assert [address for address in tab.missing if "favicon" not in address] == []


def test_a_panel_copied_from_the_page_is_not_blank(visit, figures):
    page = visit(figures, color_scheme="dark").page
    copy = page.locator(".figure-panels > svg").first.evaluate("svg => svg.outerHTML")
    assert orange(copy, scale=0.2).sum() > 500

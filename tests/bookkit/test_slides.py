"""The deck of a chapter with one of everything, as a presenter uses it."""

import re
import shutil
from pathlib import Path

import pytest
from formats.printed import pages_of
from playwright.sync_api import expect

FAULTS = (Path(__file__).parents[1] / "slides/faults.js").read_text(encoding="utf-8")


@pytest.fixture
def page(built, browser, tmp_path):
    """The deck, saved alone and opened from disk with no network."""
    saved = shutil.copy(built.html / "slides/figures.html", tmp_path / "saved.html")
    with browser.new_context(offline=True, viewport={"width": 1280, "height": 720}) as context:
        page, trouble = context.new_page(), []
        page.on("requestfailed", lambda request: trouble.append(request.url))
        page.on("pageerror", trouble.append)
        page.goto(saved.as_uri())
        page.wait_for_selector(".reveal.ready")
        yield page
        assert trouble == []


def go_to(page, heading):
    """Press the Right arrow until the slide has this heading."""
    slide = page.locator("section.present")
    for _ in range(40):
        if heading in slide.locator("h1, h2").inner_text():
            return slide
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"no slide is headed {heading}")


def test_it_has_the_chapters_parts_in_order_and_all_fit(page):
    headings = [" ".join(text.split()) for text in page.locator("h2").all_text_contents()]
    assert list(dict.fromkeys(headings)) == [
        *("The question", "What you will be able to do"),
        *("Figure 2.1 Pictures", "Figure 2.2 Pictures", "Figure 2.3 Pictures", "Results"),
        *("Theorem 2.1 Slopes add", "Proof of Theorem 2.1 Slopes add", "Exercise 2.1 Steeper"),
        "What to remember",
    ]
    assert headings.count("Figure 2.1 Pictures") == 2
    assert headings.count("Proof of Theorem 2.1 Slopes add") == 2
    text = page.locator(".slides").text_content()
    assert re.search(r"Take two points.*The slope is.*\(2\.1\).*where", text, re.DOTALL)
    assert not re.findall("is prose|Nobody|Nor this|Drop the sign|Cite|Enlarge", text)
    assert page.evaluate(FAULTS) == []
    assert page.evaluate("[...document.fonts].some(font => font.family === 'KaTeX_Math')")


def test_the_check_of_the_fit_can_fail(page):
    page.add_style_tag(content=".question p { font-size: 12px } .result p { translate: 0 700px }")
    small, off = page.evaluate(FAULTS)
    assert "12.0 pixels" in small
    assert "off the slide" in off


def test_a_proof_comes_a_step_at_a_time_and_a_reload_keeps_the_slide(page):
    slide = go_to(page, "Proof")
    second = slide.get_by_text("each has a slope, e.g. 1.5.")
    expect(slide.get_by_text("Take two lines.")).to_be_visible()
    expect(second).to_be_hidden()
    page.keyboard.press("Space")
    expect(second).to_be_visible()
    expect(slide.locator(".katex-display")).to_be_hidden()
    page.wait_for_url(re.compile(r"#/\d+/0/0$"))
    page.reload()
    expect(second).to_be_visible()


def test_a_slider_works_by_keyboard_and_gives_the_keys_back(page):
    slide = go_to(page, "Figure 2.2")
    for key in "Tab", "ArrowLeft", "ArrowLeft":
        page.keyboard.press(key)
    expect(slide.locator(".figure-readout")).to_have_text("rank 58")
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("A bowl.")

    page.keyboard.press("ArrowLeft")
    slide.get_by_role("slider").click(position={"x": 2, "y": 16})
    expect(slide.locator(".figure-readout")).to_have_text("rank 1")
    expect(slide.get_by_role("slider")).not_to_be_focused()


def test_a_poll_keeps_its_answer_until_asked(page):
    slide = go_to(page, "Exercise 2.1")
    replies = slide.locator(".replies > :visible")
    expect(replies).to_have_count(0)
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    expect(replies).to_have_text("Not quite. It rises less.")
    page.keyboard.press("ArrowRight")
    expect(replies).to_have_text("Right. Only size counts.")


@pytest.mark.parametrize("query", ["", "?print-pdf"])
def test_it_prints_a_page_for_each_slide(page, tmp_path, query):
    count = page.locator("section").count()
    page.goto(page.url.split("#")[0] + query)
    page.wait_for_selector(".pdf-page" if query else ".reveal.ready")
    page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    pages = pages_of(tmp_path / "deck.pdf", area=())
    assert len(pages) == count
    assert "Which of two lines is steeper?" in pages[1]
    assert "That is all." in pages[-4]
    assert ["Only size counts." in text for text in pages[-3:-1]] == [False, True]

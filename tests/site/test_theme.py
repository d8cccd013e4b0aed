"""The theme's own behavior, on a small book that has one of each thing."""

import subprocess

import pytest
from playwright.sync_api import expect
from support.browser import caching_pages, open_tab
from support.tools import require

PHONE = {"width": 320, "height": 640}


def test_things_are_numbered_by_chapter(built):
    page = built.page("sample")
    labels = [label.text for label in page.select(".statement-title .caption-number")]
    assert labels == ["Theorem 2.1", "Theorem 2.2", "Exercise 2.1"]
    assert [number.contents[0] for number in page.select(".eqno")] == [
        f"(2.{n})" for n in (1, 2, 3, 4)
    ]


def test_proofs_and_solutions_are_named_for_their_subjects(built):
    boxes = built.page("sample").select(".proof, .solution")
    assert [(box.name, box["id"], box.select_one(".admonition-title").text) for box in boxes] == [
        ("div", "first-proof", "Proof"),
        ("details", "second-proof", "Proof"),
        ("details", "ex-try-solution", "Solution"),
    ]
    assert boxes[0].select("p")[1].text == "It is plain."


def test_punctuation_stays_with_its_formula(built):
    paragraph = built.page("sample").select("main p")[1]
    for math in paragraph.select(".math"):
        math.replace_with(math.annotation.text)
    assert paragraph.text == "Take a, b, c, and (d) or e alone."
    assert [run.text for run in paragraph.select(".unbroken")] == ["a,", "b,", "c,", "(d)"]


def test_a_title_stays_text(built):
    assert built.page("sample").title.text.startswith("Salt & <pepper> · ")
    for link in ("#book-contents a[href='sample.html']", "a[rel=next]"):
        assert built.page("opening").select_one(link).text.endswith("Salt & <pepper>")


def test_no_other_theme_is_shipped(built):
    names = [file.name for file in (built.html / "_static").rglob("*")]
    others = ("bootstrap", "thebe", "toggle", "design", "copybutton", "basic", "pygments", "mystnb")
    assert [name for name in names if any(other in name for other in others)] == []


def test_menu_and_folds_work_without_javascript(visit, folder):
    page = visit(folder + "opening.html", viewport=PHONE, java_script_enabled=False).page
    page.get_by_role("button", name="Contents", exact=True).click()
    page.locator("#book-contents").get_by_role("link", name="Salt").click()
    expect(page.get_by_text("Like so.")).to_be_hidden()
    page.get_by_text("Solution", exact=True).click()
    expect(page.get_by_text("Like so.")).to_be_visible()


def test_a_link_unfolds_its_target(visit, folder):
    page = visit(folder + "opening.html").page
    page.get_by_role("link", name="(2.2)").click()
    expect(page.locator("#equation-folded-step")).to_be_in_viewport()
    page.goto(folder + "sample.html#ex-try-solution")
    expect(page.get_by_text("Like so.")).to_be_in_viewport()


@pytest.mark.parametrize("selector", ["span.math.wide", "#first .katex-display"])
def test_wide_math_scrolls_by_keyboard(visit, folder, selector):
    page = visit(folder + "sample.html", viewport=PHONE).page
    expect(page.locator(selector)).to_have_attribute("tabindex", "0")
    page.locator(selector).press("ArrowRight")
    page.wait_for_function("s => document.querySelector(s).scrollLeft > 0", arg=selector)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_chosen_theme_is_kept_from_page_to_page(visit, folder):
    page = visit(folder + "opening.html", color_scheme="light").page
    switch = page.get_by_role("button", name="Dark theme")
    switch.click()
    page.goto(folder + "sample.html")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.click()
    expect(page.locator("html")).to_have_css("color-scheme", "light dark")


@pytest.mark.parametrize(("block", "code"), [(0, "total = 1 + 2"), (1, "total = 1 + 2\ntotal")])
def test_code_is_copied_ready_to_run(visit, folder, block, code):
    page = visit(folder + "sample.html", permissions=["clipboard-read", "clipboard-write"]).page
    button = page.locator(".copy-code").nth(block)
    button.click()
    expect(button).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == code


def test_the_first_tab_stop_skips_to_the_text(visit, folder):
    page = visit(folder + "sample.html").page
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("main :focus")).to_have_count(1)


def test_paper_is_light_and_has_no_navigation(visit, folder):
    page = visit(folder + "sample.html", color_scheme="dark").page
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("nav:visible")).to_have_count(0)


def test_paper_has_proofs_and_solutions_without_javascript(visit, folder):
    require("pdftotext", source="poppler-utils")
    paper = visit(folder + "sample.html", java_script_enabled=False).page.pdf()
    text = subprocess.run(["pdftotext", "-", "-"], input=paper, capture_output=True).stdout
    assert b"It follows from" in text
    assert b"Like so." in text


def test_the_chosen_theme_reaches_other_tabs(visit, folder):
    page = visit(folder + "opening.html", color_scheme="light").page
    other = page.context.new_page()
    other.goto(folder + "sample.html")
    other.get_by_role("button", name="Dark theme").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", "true")


def test_back_brings_the_chosen_theme_and_a_closed_menu(browser, folder):
    with caching_pages(browser) as caching, open_tab(caching, folder, viewport=PHONE) as tab:
        page = tab.page
        page.goto(folder + "opening.html")
        page.evaluate("addEventListener('pageshow', event => window.cached = event.persisted)")
        page.get_by_role("button", name="Contents", exact=True).click()
        page.locator("#book-contents").get_by_role("link", name="Salt").click()
        page.get_by_role("button", name="Dark theme").click()
        # Playwright loses track of a page that comes out of the cache, so the browser is asked.
        session = page.context.new_cdp_session(page)
        page.evaluate("history.back()")
        page.wait_for_timeout(1000)
        state = """[window.cached, document.documentElement.dataset.theme,
            document.querySelector("#book-contents").checkVisibility()]"""
        answer = session.send("Runtime.evaluate", {"expression": state, "returnByValue": True})
        assert answer["result"]["value"] == [True, "dark", False]


def test_a_copied_sentence_has_each_formula_once_as_tex(visit, folder):
    page = visit(folder + "sample.html", permissions=["clipboard-read", "clipboard-write"]).page
    before = page.locator("main").inner_html().count("katex-html")

    def copy(locator):
        locator.select_text()
        page.keyboard.press("ControlOrMeta+c")
        return page.evaluate("navigator.clipboard.readText()").strip()

    sentence = copy(page.locator("p", has_text="A pinch"))
    assert sentence == r"A pinch has the mass $\mu$, and the slope is $-\tfrac15$."
    assert copy(page.locator("#wide-things p .mfrac").first) == r"$-\tfrac15$"
    display = copy(page.locator("#equation-clauses"))
    assert display.endswith(r"$$a + b + c + d + e + f = 1, \qquad g + h + i + j + k = 2$$")
    assert page.locator("main").inner_html().count("katex-html") == before


def test_wide_things_fit_a_phone_and_recover_on_a_laptop(visit, folder):
    page = visit(folder + "sample.html", viewport=PHONE).page
    cell, heading = page.locator("td").last, page.locator("th").last
    expect(cell.locator(".column-name")).to_contain_text("Mass")
    expect(heading).to_be_hidden()
    for box in page.locator("#wide-things :is(.katex-display, .table-scroll)").all():
        assert box.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    first, second = (clause.bounding_box() for clause in page.locator(".clause").all())
    assert second["y"] >= first["y"] + first["height"]
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(heading).to_be_visible()
    expect(cell).to_have_text("17", use_inner_text=True)
    assert page.locator("#wide-things [style*='--fit']").count() == 0

"""The theme's own behavior, on a small book that has one of each thing."""

import pytest
from playwright.sync_api import expect

LONG_SUM = " + ".join(f"x_{{{i}}}" for i in range(30))
CHAPTER = rf"""
# Salt & \<pepper\>

A formula with no place to break, ${{{LONG_SUM}}}$, within a line.

Take $a$, $b$, $c$, and ($d$) or $e$ alone.

```python
total = 1 + 2
```

```pycon
>>> total = 1 + 2
>>> total
3
```

:::{{prf:theorem}} First
:label: first
It holds.

$$
{LONG_SUM}
$$ (long-sum)
:::

:::{{prf:proof}}
It is *plain*.
:::

:::{{prf:theorem}} Second
:label: second
So does this.
:::

:::{{prf:proof}}
:class: dropdown
It follows from

$$
a = b.
$$ (folded-step)
:::

:::{{exercise}} Try
:label: ex-try
Do it.
:::

:::{{solution}} ex-try
:class: dropdown
Like so.
:::
"""
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def built(tiny_book):
    book = tiny_book({"opening": "# Opening\n\nSee {eq}`folded-step`.\n", "sample": CHAPTER})
    built = book.build()
    assert built.status == 0, built.log
    return built


@pytest.fixture(scope="module")
def folder(built, serve):
    return serve(built.html) + "book/"


def test_things_are_numbered_by_chapter(built):
    page = built.page("sample")
    labels = [label.text for label in page.select(".statement-title .caption-number")]
    assert labels == ["Theorem 2.1", "Theorem 2.2", "Exercise 2.1"]
    assert [number.contents[0] for number in page.select(".eqno")] == ["(2.1)", "(2.2)"]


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

"""Finding, following and reading, tried in Firefox and WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys


def test_search_opens_at_the_explanation(reader):
    reader.open("book/index.html")
    reader.find("input[type=search]").send_keys("MAE", Keys.ENTER)
    reader.find("ul.search a").click()
    assert reader.find(":target").text == "mean absolute error"


def test_a_mistyped_address_offers_what_was_meant(reader):
    reader.open("r/median/")
    meant = reader.root + "book/median.html#median-minimizes-mae"
    assert reader.find("ul.search a").get_property("href") == meant


def test_hovering_over_a_reference_shows_its_target(reader):
    reader.open("book/median.html")
    link = reader.find("a.previewed[href='mean.html#equation-eq-convex']")
    ActionChains(reader.driver).move_to_element(link).perform()
    reader.until(lambda: reader.ask("document.querySelector('.preview:popover-open .eqno')"))
    assert reader.ask("""(() => {
        const { top, bottom } = document.querySelector(".preview").getBoundingClientRect();
        return 0 <= top && top + 40 < bottom && bottom <= innerHeight;
    })()""")


def test_a_copied_sentence_is_pasted_with_its_tex(reader):
    reader.open("book/mean.html")
    sentence = reader.find("#mean-minimizes-mse p:has(.math)")
    sentence.click()
    reader.driver.execute_script("getSelection().selectAllChildren(arguments[0])", sentence)
    keys = ActionChains(reader.driver)
    keys.key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
    box = reader.find("input[type=search]")
    box.click()
    keys.key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    pasted = reader.until(lambda: box.get_property("value"))
    assert pasted.startswith(r"Let $y_1, \dots, y_n$ be real numbers, with $n \ge 1$.")


def test_back_brings_the_chosen_theme(reader):
    reader.open("book/tips.html")
    reader.find("a[rel=next]").click()
    reader.find("a[rel=prev][href='tips.html']")
    reader.find(".theme-switch").click()
    chosen = reader.ask("document.documentElement.dataset.theme")
    reader.driver.back()
    reader.until(lambda: reader.driver.current_url.endswith("tips.html"))
    reader.until(lambda: reader.ask("document.documentElement.dataset.theme") == chosen)
    assert chosen in ("light", "dark")


@pytest.mark.parametrize("chapter", ["models", "mean", "median"])
def test_displays_and_tables_fit_a_phone(reader, chapter):
    # Neither browser's window can be made so narrow, but a frame can.
    reader.open("book/bibliography.html")
    frame = f'<iframe src="{chapter}.html" width="360" height="640" frameborder="0"></iframe>'
    reader.driver.execute_script("document.body.innerHTML = arguments[0]", frame)
    reader.driver.switch_to.frame(reader.find("iframe"))
    reader.until(lambda: reader.ask("document.querySelector('footer') && document.fonts.size"))
    reader.ask("document.querySelectorAll('.dropdown').forEach(fold => fold.open = true)")
    cut_off = """[...document.querySelectorAll("html, .katex-display, .table-scroll, .text_html")]
        .filter(box => box.scrollWidth > box.clientWidth)"""
    reader.until(
        lambda: reader.ask("document.fonts.status") == "loaded" and not reader.ask(cut_off)
    )
    assert reader.ask("innerWidth") == 360

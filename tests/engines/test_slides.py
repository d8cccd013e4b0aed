"""A deck fits itself with the browser's own measures, so it is tried in each."""

from selenium.webdriver import ActionChains, Keys
from support import ROOT

FAULTS = (ROOT / "tests/slides/faults.js").read_text(encoding="utf-8")


def test_a_deck_fits_and_its_slider_steps(reader):
    reader.open("slides/huber.html")
    reader.until(lambda: reader.ask("document.querySelector('.reveal.ready')"))
    ActionChains(reader.driver).send_keys(Keys.RIGHT).perform()
    reader.until(lambda: reader.ask("Reveal.getIndices().h") == 1)
    assert reader.ask(f"({FAULTS})()") == []

    reader.ask("Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('book-slider')))")
    before = reader.find(".present .figure-readout").text
    reader.find(".present [data-step='1']").click()
    assert reader.find(".present .figure-readout").text != before

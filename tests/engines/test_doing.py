"""What a reader does in a page, tried in Firefox and WebKit."""

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By


def test_a_slider_redraws_its_figure(reader):
    reader.open("book/average-loss.html")
    figure = reader.find("book-slider[data-ready]")
    handle, drawings = figure.find_element(By.CSS_SELECTOR, "input"), []
    for key, end in ((Keys.HOME, "min"), (Keys.END, "max")):
        handle.send_keys(key)
        # Take the picture only once the key has been handled, and its frame painted.
        reader.until(
            lambda end=end: handle.get_property("value") == (handle.get_property(end) or "0")
        )
        reader.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )
        drawings.append(figure.find_element(By.CSS_SELECTOR, ".figure-panels").screenshot_as_png)
    assert drawings[0] != drawings[1]


def test_a_self_check_marks_an_answer_and_keeps_it(reader):
    question = "#ex-mean-second-derivative book-question[data-ready]"
    reader.open("book/mean.html")
    for choice, verdict in [("b", "wrong"), ("a", "right")]:
        reader.find(f"{question} input[value={choice}]").click()
        reader.find(f"{question} [type=submit]").click()
        assert reader.find(f"{question} .question-reply").get_attribute("data-verdict") == verdict
    reader.driver.refresh()
    assert reader.find(f"{question} .question-reply[data-verdict=right]").text.startswith("Right")


def test_a_live_cell_prints_what_the_page_printed(reader):
    reader.open("book/comparing-losses.html")
    cell = reader.find(".live:has(.live-run):has(> .cell_output pre)")
    printed = cell.find_element(By.CSS_SELECTOR, ".cell_output").text.split()
    cell.find_element(By.CSS_SELECTOR, ".live-run").click()
    state = cell.find_element(By.CSS_SELECTOR, "[role=status]")
    reader.until(lambda: state.text.endswith("."), seconds=180)
    assert cell.find_element(By.CSS_SELECTOR, ".live-output").text.split() == printed != []

"""Questions that check themselves, in a browser."""

import pytest
from playwright.sync_api import expect
from support.browser import open_tab


@pytest.fixture(scope="module")
def page(browser, sample):
    with open_tab(browser, sample) as tab:
        tab.page.goto(sample)
        yield tab.page


def answer(page, typed):
    field = page.get_by_label("Half")
    field.fill(typed)
    field.press("Enter")
    return page.locator("book-question").last.get_by_role("status")


@pytest.mark.parametrize(
    "typed", ["0.5", ".5", "0,5", "1/2", " 0.5 ", "1 / 2", "½", "+0.5", "5e-1", "50%", "0.5004"]
)
def test_numbers_are_accepted_as_people_type_them(page, typed):
    expect(answer(page, typed)).to_have_text("Right. It is one of two.")


@pytest.mark.parametrize(
    ("typed", "explanation"),
    [
        ("-0.5", "Mind the sign."),
        ("−0,5", "Mind the sign."),
        ("–1/2", "Mind the sign."),
        ("1 234", "Far too large."),
        ("1,234.0", "Far too large."),
        ("0.502", "try again"),
    ],
)
def test_each_likely_mistake_has_its_explanation(page, typed, explanation):
    reply = answer(page, typed)
    expect(reply).to_have_attribute("data-verdict", "wrong")
    expect(reply).to_contain_text(explanation)


@pytest.mark.parametrize(
    "typed", ["", "half", "1,234", "1/0", "1/2/3", "1..5", "--1", "2²", "0x10", "<img src=x>"]
)
def test_an_unclear_number_is_not_marked_wrong(page, typed):
    reply = answer(page, typed)
    expect(reply).to_have_attribute("data-verdict", "unread")
    expect(reply).to_contain_text("Type")
    assert reply.locator("img").count() == 0


def test_a_choice_is_made_by_keyboard_and_explained(page):
    question = page.locator("book-question").first
    reply, check = question.get_by_role("status"), question.get_by_role("button", name="Check")
    check.press("Enter")
    expect(reply).to_have_text("Choose an answer first.")

    question.get_by_role("radio", name="Three").press("Space")
    check.press("Enter")
    expect(reply).to_have_text("Not quite. That is odd.")

    question.get_by_role("radio", name="Three").press("ArrowDown")
    expect(reply).to_be_empty()
    check.press("Enter")
    expect(reply).to_have_attribute("data-verdict", "right")
    assert reply.locator("math").count() == 1

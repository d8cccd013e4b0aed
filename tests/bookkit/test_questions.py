"""Questions that check themselves, in a browser."""

import re

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.browser import open_tab

EXAMPLE = re.search(
    r"````markdown\n(.*?)````", (ROOT / "docs/questions.md").read_text("utf-8"), re.S
)
CELLS = [
    "from bookkit import Question, choice, number, right, seeded, wrong",
    'choice(wrong("Three", "That is odd."), right("Four", "It is $2^2$."),'
    ' wrong("x<y and y>z", "So is a<b or b>c."))',
    'number(0.5, "Half", why="One of two.", mistakes={-0.5: "Mind the sign.", 1234: "Too large."})',
    'number(213 / 35, "Rounded", why="Yes.", mistakes={1 / 3: "A third."})',
    'number(0.125, "Halfway", why="Yes.")',
    'number(0.0237, "Exact", why="Yes.", digits=4)',
    'number(0.9, "Level", why="Yes.")',
    'number(25, "Loss", why="Yes.")',
    'number(40, "Count", why="Yes.", unit="tips")',
    'number(200, "Threshold", why="Yes.", unit="cents", mistakes={2: "Dollars."})',
    'number(-2.5, "Change", why="Yes.", unit="dollars")',
    'number(3904, "Sample", why="Yes.", digits=0, unit="tables")',
    'number(0.9, "Share", why="Yes.", unit="%")',
    'number(3, "Gap", why="Yes.", unit="percentage points")',
    'number(16, "Estimate", 0.5, "Yes.")',
]
PAGE = "\n\n".join(
    [
        "# Sample",
        *(f"```{{code-cell}} python\n:tags: [remove-input]\n\n{code}\n```" for code in CELLS),
        ":::{prf:theorem} A split\n:label: mse-decomposition\n\nIt splits.\n:::",
        EXAMPLE[1].replace('the MSE is "', r'the MSE is this.\n\n"'),
    ]
)


@pytest.fixture(scope="module")
def built(tiny_book):
    built = tiny_book({"sample": PAGE}).build()
    assert built.status == 0, built.log
    return built


@pytest.fixture(scope="module")
def page(browser, built, serve):
    address = serve(built.html) + "book/sample.html"
    with open_tab(browser, address) as tab:
        tab.page.goto(address)
        yield tab.page


def answer(page, label, typed):
    field = page.get_by_role("textbox", name=re.compile(rf"^{label}\b"))
    field.fill(typed)
    field.press("Enter")
    return page.locator("book-question", has=field).get_by_role("status")


VERDICTS = {
    "Half": {
        "right": "0.5|.5|0,5|0,500|1/2| 0.5 |1 / 2|½|+0.5|5e-1|50%|50 percent|0.50|0.5.",
        "wrong": "0.5004|0.49|0.5%|50",
        "unread": "|half|1/0|1/2/3|1..5|--1|2²|0x10|<img src=x>|$0.5|0.5 tips|0.5 0.6",
    },
    "Rounded": {
        "right": "6.09|6.086|6.0857|6.085714285714286|213/35|6 3/35|6,09",
        "wrong": "6.08|6.10|6.085|6.094|6.0|6.2",
        "unread": "6.1|6|6,086|609%",
    },
    "Halfway": {"right": "0.125|0.12|0.13|1/8|12.5%", "wrong": "0.124|0.14"},
    "Exact": {"right": "0.0237|2.37%", "wrong": "0.023|0|0.0240", "unread": "0.024|0.02"},
    "Level": {"right": "0.9|90%|9/10", "wrong": "0.9%|90|0.904"},
    "Loss": {"right": "25|25.0", "wrong": "25.004", "unread": "25%|2500%"},
    "Count": {
        "right": "40|40 tips|40 Tips|40tips|40 tip",
        "wrong": "41 tips|40.2",
        "unread": "4000%|40%|$40|40 tables|40 constructor",
    },
    "Threshold": {
        "right": "200 cents|200¢|200",
        "wrong": "2 cents",
        "unread": "$200|200 dollars|$2",
    },
    "Change": {"right": "-$2.50|$-2.5|−2.5 dollars|-2½", "wrong": "$2.50", "unread": "-2.5 cents"},
    "Sample": {
        "right": "3,904|3 904|3\u202f904|3’904|3,904 tables|3,904.0|3.904,0|3.904e3",
        "wrong": "3,905|3.904|39,04|3900",
    },
    "Share": {"right": "0.9|0.9%|0.9 %|0.9 percent", "wrong": "90%|0.009"},
    "Gap": {"right": "3|3 points|3 percentage points|3 pp", "unread": "3%|300%"},
    "Estimate": {"right": "15.5|16.4", "wrong": "15.4"},
}


@pytest.mark.parametrize("label", VERDICTS)
def test_a_number_is_right_only_if_it_is(page, label):
    expected = {
        typed: verdict for verdict, texts in VERDICTS[label].items() for typed in texts.split("|")
    }
    got = {typed: answer(page, label, typed).get_attribute("data-verdict") for typed in expected}
    assert got == expected


@pytest.mark.parametrize(
    ("label", "typed", "reply"),
    [
        ("Half", "−0,5", "Not quite. Mind the sign."),
        ("Half", "–1/2", "Not quite. Mind the sign."),
        ("Half", "1,234", "Not quite. Too large."),
        ("Rounded, to two decimal places", "0.333", "Not quite. A third."),
        ("Rounded", "6.1", "Type more decimal places."),
        ("Rounded", "6,086", "“6,086” reads as 6086. Type a point before decimals."),
        ("Threshold", "$2", "Type a single number, in cents."),
    ],
)
def test_the_reply_says_what_to_mend(page, label, typed, reply):
    expect(answer(page, label, typed)).to_have_text(reply)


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


def test_another_version_changes_the_prompt_the_answer_and_the_solution(page):
    exercise = page.locator("#ex-mean-from-summary")
    solution = page.locator("#ex-mean-from-summary-solution")
    another = exercise.get_by_role("button", name="Another version")
    assert not page.evaluate("performance.getEntries().some((e) => e.name.includes('_versions'))")
    seen = []
    for version in [2, 3, 4, 5, 6, 1]:
        prompt = exercise.locator(".question-prompt").text_content()
        mean, sd, guess = map(int, re.search(r"(\d+).*?(\d+).*theta = (\d+)", prompt).groups())
        seen.append((mean, sd, guess))
        mse = sd**2 + (guess - mean) ** 2
        expect(answer(page, "MSE", str(mse))).to_have_attribute("data-verdict", "right")
        solution.locator("summary").click()
        expect(solution.locator("annotation")).to_have_text([re.compile(f"= {mse}$")])
        expect(solution.get_by_role("link", name="Theorem 1.1")).to_be_visible()
        another.press("Enter")
        expect(exercise.get_by_role("status")).to_have_text(f"Version {version} of 6.")
        expect(another).to_be_focused()
        expect(exercise.get_by_role("textbox")).to_be_empty()
        assert solution.get_attribute("open") is None
    assert seen[0] == (20, 3, 24)
    assert len(set(seen)) == 6


def test_a_version_that_fails_to_load_can_be_asked_for_again(page):
    page.evaluate("localStorage.clear()")
    page.reload()
    exercise = page.locator("#ex-mean-from-summary")
    page.route("**/_versions/**", lambda route: route.abort(), times=1)
    for reply in ("could not be loaded", "Version 2 of 6."):
        exercise.get_by_role("button", name="Another version").click()
        expect(exercise.get_by_role("status")).to_contain_text(reply)

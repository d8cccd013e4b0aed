"""Text stays text, and math stays math, in tables, captions and notebooks."""

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookkit import figure, panel, table
from bookkit.markdown import for_jupyter, guarded

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)


def shown(markdown):
    return BeautifulSoup(MARKDOWN.render(markdown), "html.parser")


def cells(output):
    rows = shown(guarded(output.content["markdown"])).select("tr")
    return [[cell.get_text() for cell in row.select("th, td")] for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        *("<NA>", "x<y and y>z", "<!-- a -->", "$5 to $10", "$5-$10", "$5/$10", "5$ or 10$"),
        *("5$-10$", "$5 to 10$", "US$5, C$7", "$", "$$", "$$$", "$$ - $$$", "$HOME/$USER"),
        *("$1.5k–$2k", "($5) or ($6)", "-$5 to -$1"),
    ],
)
def test_prices_and_inequalities_are_text(text):
    assert cells(table({text: [text]})) == [[text], [text]]
    assert shown(guarded(text)).get_text().strip() == text


@pytest.mark.parametrize(
    ("text", "math"),
    [
        (r"Huber, $\alpha = 5$", [r"\alpha = 5"]),
        ("Constant's $R$", ["R"]),
        ("$x^3$, $1/y$", ["x^3", "1/y"]),
        ("$5$ and $a<b$", ["5", "a<b"]),
        ("the $n$th", ["n"]),
        (r"2$\sigma$, R$^2$", [r"\sigma", "^2"]),
        (r"$5 for $\theta$, \$6 for $x$", [r"\theta", "x"]),
    ],
)
def test_math_is_math(text, math):
    for markdown in text, table({"a": [text]}).content["markdown"]:
        assert [each.get_text() for each in shown(guarded(markdown)).select(".math")] == math


@given(st.text("ab1 <>*_`[]()|~&;#!\\-:/", min_size=1))
def test_any_data_without_dollars_is_shown_as_it_is(text):
    assert cells(table({"a": [text], "b": ["end"]}))[1] == [" ".join(text.split()), "end"]


def test_markdown_keeps_its_code_links_and_displays():
    text = "`a<b` and {ref}`it <there>`, <https://a.b/c>, [x](<y>)\n\n$$\na < b\n$$\n```\n$ <\n```"
    assert guarded(text) == for_jupyter(text) == text


def test_jupyter_gets_no_tag_and_no_price_as_math():
    caption = figure(panel(), caption=r"x<y and y>z: \$2, $3, or $\$x$.", alt="Axes.").bundles[1]
    expected = r"x\<y and y>z: <span>\$</span>2, <span>\$</span>3, or $\$x$."
    assert caption["text/markdown"] == expected


def test_a_table_keeps_bars_inside_their_cells():
    frame = pd.DataFrame({"$|e|$": [1.234, None], "a|b": [1, 2]})
    assert cells(table(frame, digits=1)) == [[r"\vert{}e\vert{}", "a|b"], ["1.2", "1"], ["—", "2"]]


def test_small_numbers_get_the_decimals_that_they_need():
    frame = pd.DataFrame(
        {"estimate": [3.5, 0.00412], "standard_error": [0.25, 0.00031], "noise": [1e-17, 0.0]},
        index=["intercept", "_x_ [mm]"],
    )
    assert cells(table(frame)) == [
        ["", "estimate", "standard_error", "noise"],
        ["intercept", "3.5000", "0.2500", "0.0000"],
        ["_x_ [mm]", "0.0041", "0.0003", "0.0000"],
    ]
    assert cells(table(frame.iloc[:1]))[1] == ["intercept", "3.50", "0.25", "0.00"]


def test_a_reader_sees_the_text(visit, figures):
    page = visit(figures).page
    assert page.locator(".book-table tr > :first-child").all_inner_texts() == [
        *("<b>Price</b>", "<NA>", "$5 to $10", "$5-$10", "*a* __b__ `c`"),
        r'C:\new -- "x" &amp; [y](z)',
    ]
    assert page.locator(".book-table .katex").count() == 4
    text = page.locator("main").inner_text()
    for words in "Here x<y and y>z, from $5 to $10,", "Keep p<q and q>r.", "as x<y and y>z":
        assert words in text
    assert page.locator("#figure-1 figcaption :is(.katex, code, em)").count() == 3

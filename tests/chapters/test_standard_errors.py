"""Chapter 18's numbers."""

import pytest


@pytest.mark.parametrize(
    "phrase",
    [
        "slope 0.105025 classical standard error 0.007365",
        "this one runs from 9.0 to 12.0",
        "HC3 standard error 0.012142",
        "covers 38 of the other 45 tables",
        "The slope is 10.5 cents on the dollar, with a standard error of 1.2",
        "Even the plain interval, from 8.1 to 12.9, includes it",
    ],
)
def test_known_values(chapter, phrase):
    assert chapter("standard-errors").says(phrase)


@pytest.mark.parametrize(
    ("weights", "cells"),
    [
        ("1", ["0.105025", "0.012142"]),
        ("1/bill", ["0.108069", "0.010004"]),
        ("1/bill²", ["0.112437", "0.011162"]),
    ],
)
def test_weighted_slopes(chapter, weights, cells):
    assert chapter("standard-errors").row(weights, "Slope", "HC3 standard error") == cells


def test_conformal_intervals_cover_overall_but_not_at_each_bill(chapter):
    page, columns = chapter("standard-errors"), ("One width", "Growing width")
    assert page.row("All", *columns) == ["90%", "90%"]
    fixed, growing = (int(cell.rstrip("%")) for cell in page.row("$25 or more", *columns))
    assert fixed + 10 < growing < 90


def test_the_summarys_interval_is_lopsided_and_wider_than_two_standard_errors(chapter):
    cells = chapter("standard-errors").row("bill", "estimate", "standard_error", "low", "high")
    slope, error, low, high = map(float, cells)
    assert 2 * error < slope - low < high - slope - error / 4

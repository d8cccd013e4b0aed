"""The numbers that chapter 15 prints."""

import pytest


@pytest.mark.parametrize(
    "phrase",
    [
        "16.0803 with standard error 0.3910",
        "80% of the tables are closer",
        "14.96 to 16.17 covers 95.30%",
        "the package gives 14.96 to 16.17",
        "from 22.77 to inf",
        "mean is 2.8 standard errors above the custom",
    ],
)
def test_the_known_values(chapter, phrase):
    assert chapter("uncertainty").says(phrase)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("Normal, 8 rows", [88, 95]),
        ("Exponential, 27 rows", [91, 95]),
        ("Lognormal, 27 rows", [88, 93]),
    ],
)
def test_the_coverage_is_that_of_another_simulation(chapter, case, expected):
    found = chapter("uncertainty").row(case, "Percentile (%)", "Studentized (%)")
    assert list(map(float, found)) == pytest.approx(expected, abs=2)

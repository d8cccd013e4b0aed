"""Chapter 17's numbers."""

import pytest


@pytest.mark.parametrize(
    "phrase",
    [
        "leverages [0.833 0.333 0.833] their sum 2.0",
        "For these 333 birds",
        "R² = 0.762092 Flipper",
        "R² = 0.793776 A line for each species",
        "R² = 0.866888 Flipper, species and sex",
        "the three models are 394, 371 and 298 grams",
        "is about 6 times its standard error",
        "slope alone -0.082327",
        "slope beside species 0.200443",
        "slope from the residuals 0.200443",
        "a = 0.597539, b = -0.270498, c = 5.600304 by the formula -0.917333 size alone -0.917333",
        "have standard errors of 0.02 and 0.02",
    ],
)
def test_known_values(chapter, phrase):
    assert chapter("geometry").says(phrase)

"""The numbers that chapter 13 prints."""

import pytest


@pytest.mark.parametrize(
    ("model", "training", "held_out"),
    [
        ("Constant", "37.145", "37.452"),
        ("Bill", "32.886", "33.587"),
        ("Party size", "36.661", "37.160"),
        ("Meal", "37.103", "37.611"),
        ("Who paid", "36.966", "37.548"),
        ("Sex, smoking, size", "36.259", "37.474"),
    ],
)
def test_the_contest(chapter, model, training, held_out):
    found = chapter("choosing-a-model").row(model, "Training MSE", "Leave-one-out MSE")
    assert found == [training, held_out]


@pytest.mark.parametrize(
    "phrase",
    [
        "Of the 5 models, 3 now score worse than the constant",
        "the bill gains 3.86 ± 1.76",
        "from 37.45 to 33.59, a gain of 3.86 ± 1.76",
        "Party size gains 0.29 ± 0.44, which could easily be luck",
        "squared loss: absolute less squared is 0.401 ± 0.608",
        "absolute loss: absolute less squared is -0.022 ± 0.047",
    ],
)
def test_the_comparisons(chapter, phrase):
    assert chapter("choosing-a-model").says(phrase)

"""The known values of Part V, and the claims that its conclusions rest on."""

import numpy as np
import pytest

from estimation import datasets

SAYS = {
    "probabilities": [
        "1096 days to fit, and 364 to score overall 0.437044",
        "after a dry day 0.243112, after a wet one 0.686848",
        "constant 0.240819 0.674708",
        "from today 0.206174 0.601955",
        "gain 0.073, with standard error 0.024",
    ],
    "logistic-regression": [
        "intercept 0.02573301 wet 1.628729 warmth -0.06593778 average loss 0.5650814",
        "held out: 0.567583, against 0.601955",
        "$48 a day, against $59 for a threshold of one half. The saving of $11 has",
    ],
    "elicitation": [
        "21.077501, with 88.5% of the tips below: expectile",
        "percentage error 15.010 median 17.795, mean 19.786",
        "19.786 the mean 19.786 poisson 19.786 ratio",
    ],
    "flights": [
        "8857 flights; 350 have no arrival delay",
        "mean 1.833431 median -11 0.9-quantile 48",
        "risen from 48 minutes to 76",
        "arrivals only: -26.00 + 5.75 × hour",
        "for the arrivals: 9.927977",
        "settle near 0.49 and 1.41",
        "consecutive days have a correlation of 0.35",
    ],
}


@pytest.mark.parametrize(
    ("name", "phrase"), [(name, phrase) for name in SAYS for phrase in SAYS[name]]
)
def test_a_known_value_stands_in_its_sentence(chapter, name, phrase):
    assert chapter(name).says(phrase)


@pytest.mark.parametrize(
    ("forecaster", "score"), [("Constant", 0.2408), ("From today", 0.2062), ("Rounded", 0.2967)]
)
def test_the_printed_parts_add_up_to_the_brier_score(chapter, forecaster, score):
    parts = chapter("probabilities").row(forecaster, "Reliability", "Resolution", "Uncertainty")
    assert np.array(parts, float) @ [1, -1, 1] == pytest.approx(score, abs=1e-9)


def test_every_wet_day_is_above_the_painters_threshold():
    weather = datasets.seattle()
    warmest = weather["temp_max"][weather["precipitation"] > 0].max()
    assert 0.025733 + 1.628729 - 0.065938 * warmest > np.log(1 / 3)

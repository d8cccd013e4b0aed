"""The known values of Part V, and the claims that its conclusions rest on."""

import numpy as np
import pytest

from estimation import datasets

SAYS = {
    "probabilities": [
        "1096 days to fit, and 364 to score overall 0.437044",
        "after a dry day 0.243112 after a wet day 0.686848",
        "constant 0.240819 0.674708",
        "from today 0.206174 0.601955",
        "gain 0.073, with standard error 0.024",
        "0.0015 less 0.0344 plus 0.2391 is 0.2062, his Brier score",
    ],
    "logistic-regression": [
        "intercept 0.02573301 wet 1.628729 warmth -0.06593778 average loss 0.5650814",
        "held out: 0.567583, against 0.601955",
        "$47.53 a day, against $58.79 for a threshold of one half",
        "The saving of $11.26 has a standard error of about $6",
        "$60.44 a day. The rule saves $12.91 of that, with a standard error of about $8",
    ],
    "elicitation": [
        "expectile loss (q = 0.9): 21.077501 88.5% of the tips are below",
        "24% too low, with a bootstrap standard error of 3 points",
        "percentage error 15.010 median 17.795, mean 19.786",
        "19.786 the mean 19.786 poisson 19.786 ratio",
    ],
    "flights": [
        "8857 flights; 350 have no arrival delay",
        "mean 1.833431 median -11 0.9-quantile 48",
        "risen from 48 minutes to 76",
        "arrivals only: -26.00 + 5.75 × hour",
        "for the arrivals: 9.927977",
        "late on 9.4% of the flights, with a standard error of about 2 points",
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


def test_only_the_line_keeps_its_promise_at_every_time_of_day(chapter):
    constant, line = np.transpose(
        [
            [int(cell[:-1]) for cell in chapter("flights").row(spell, "Constant", "Line")]
            for spell in ("Before 10:00", "10:00 to 14:59", "From 15:00", "All day")
        ]
    )
    assert abs(line - 10).max() <= 2
    assert constant[0] <= 5 < 15 <= constant[2]
    assert constant[3] == 10


def test_every_calibration_bar_of_the_logistic_model_reaches_the_diagonal():
    weather = datasets.seattle(as_frame=False)
    wet, warmth = weather["precipitation"][-365:] > 0, weather["temp_max"][-365:-1]
    p_hat = 1 / (1 + np.exp(-0.025733 - 1.628729 * wet[:-1] + 0.065938 * warmth))
    bins = np.argsort(p_hat, kind="stable").reshape(7, 52)
    said, seen = p_hat[bins].mean(axis=1), wet[1:][bins].mean(axis=1)
    assert (abs(seen - said) < 2 * np.sqrt(said * (1 - said) / 52)).all()


def test_every_wet_day_is_above_the_painters_threshold():
    weather = datasets.seattle()
    warmest = weather["temp_max"][weather["precipitation"] > 0].max()
    assert 0.025733 + 1.628729 - 0.065938 * warmest > np.log(1 / 3)

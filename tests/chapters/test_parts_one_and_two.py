"""The known values of Parts I and II, each in its own sentence, output or table."""

import pytest

SAYS = {
    "tips": [
        "on a bill of $7.25 is 71.03%",
        "is $2.00, which 33 tables left exactly",
        "241 of 244 tables are left",
        "0 to 10: 23.4, or 18.1 without the top 1%",
    ],
    "models": ["it misses 192 tables, and the runner-up 193"],
    "average-loss": [
        "16.0804 squared loss 15.5779 absolute loss 15.5779 Huber loss",
        "has 33.6% of the squared loss, 5.8% of the absolute and 6.5% of the Huber",
    ],
    "mean": [
        "for his notebook is 16.0803%, and its MSE there, 37.1453",
        "a constant can have is 37.145",
        "an extra 1.167, for a total of 38.312",
    ],
    "median": [
        "from 15.4321 to 15.5219 is a minimizer",
        "midpoint, 15.4770",
        "loss 3.963595",
        "more than half of the 244 tables",
    ],
    "huber": [
        "should guess 15.5306%, where the average Huber loss of his notebook is 3.4999",
        "he should guess 15.7543%",
        "1 (11.0, 29.0) 5 (15.0, 25.0) 9.5 (19.5, 20.5) 10 (20.0, 20.0) Exercise",
    ],
    "comparing-losses": [
        "The mean has jumped from 25 to 193",
        "The median has moved from 22 to 25.5",
        "runs out in 48% of the stretches",
    ],
    "simple-regression": [
        "theta 10.94444 average loss 59.6358 RMSE 7.722422",
        "intercept -44.56683 length 23.77168 average loss 18.58759 RMSE 4.311333",
        "give the slope 23.77168 and the intercept -44.56683",
        "0.829647, and by the definition 0.829647",
        "gives 4 of the dugongs a negative age",
    ],
    "evaluating": [
        "4.01 + 0.345 x Figure",
        "at x = 20: slope 1 at x = 40: slope 28571",
        "RMSE of 6.71 points on the smaller bills and 4.55 on the larger",
    ],
    "transformations": [
        "intercept -5.543843 length 3.257928",
        "$C$ is 0.003911 years",
        "1.040591 The change of scale",
        "3.758 years exponential 3.805 years with smearing",
        "gains 5.9 square years in MSE, give or take 4.6",
    ],
    "multiple-regression": ["the true minimum 3.771110", "-0.92 alone 0.60 with the bill"],
}


@pytest.mark.parametrize(
    ("name", "phrase"), [(name, phrase) for name in SAYS for phrase in SAYS[name]]
)
def test_a_known_value_stands_in_its_sentence(chapter, name, phrase):
    assert chapter(name).says(phrase)


def test_each_contest_has_the_winner_that_the_text_names(chapter):
    contests = ("Average size", "Average square", "Share off by over 1")
    guesses = ("custom", "random table", "tallest bar", "mean", "median")
    scores = {guess: chapter("models").row(guess, *contests) for guess in guesses}
    winners = [min(guesses, key=lambda guess: float(scores[guess][k])) for k in range(3)]
    assert winners == ["median", "mean", "custom"]


def test_anscombes_four_sets_agree(chapter):
    def row(label):
        return chapter("evaluating").row(label, "I", "II", "III", "IV")

    assert row(r"$\sigma_x$") == ["3.16"] * 4
    assert row(r"$\sigma_y$") == ["1.94"] * 4
    assert row("$r$") == ["0.816", "0.816", "0.816", "0.817"]
    assert row("RMSE") == ["1.119", "1.119", "1.118", "1.118"]


def test_the_highest_correlation_is_not_the_lowest_error_in_years(chapter):
    def row(label):
        return chapter("transformations").row(label, "$r$, on its own scale", "RMSE (years)")

    assert row("$x^7$, $y$")[1] == "3.664"
    assert row(r"$x$, $\log y$") == ["0.954", "3.758"]
    assert row(r"$x$, $\sqrt y$")[0] == "0.916"


@pytest.mark.parametrize(
    ("model", "losses"),
    [
        ("Bill", ["32.886", "3.771", "3.302"]),
        ("Party size", ["36.661", "3.924", "3.466"]),
        ("Meal", ["37.103", "3.963", "3.498"]),
        ("Who paid", ["36.966", "3.962", "3.493"]),
        ("Sex, smoking, size", ["36.259", "3.910", "3.448"]),
    ],
)
def test_the_five_models_of_the_tip(chapter, model, losses):
    assert chapter("multiple-regression").row(model, "Squared", "Absolute", "Huber") == losses


@pytest.mark.parametrize("size", [2, 4])
def test_minimize_stops_short_under_absolute_loss_alone(chapter, size):
    def excess(loss):
        label = f"{size} parameters, {loss}"
        return float(chapter("multiple-regression").row(label, "Excess loss")[0])

    assert excess("squared") == excess("Huber") == 0 < excess("absolute")

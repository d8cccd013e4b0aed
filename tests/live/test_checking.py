"""What an author's exercise proves, and what the checker tells a reader."""

import json

import numpy as np
import pytest

from bookkit import between, coding
from bookkit.live.checking import check
from estimation import Absolute, Huber, average_loss, fit_constant

HINTS = ["One.", "Two."]
CASES = [(3, [6, 1, 2]), (2, [2, 5, 2, 5]), (-1.5, [4])]
TOTAL = {"That is the total.": ("np.mean", "np.sum")}
SCALE = 2


def mse(theta, y):
    """Return the MSE of θ."""
    residuals = y - theta  # blank: one each
    return np.mean(residuals**2)  # blank


def made(solution=mse, **changes):
    usual = {"cases": CASES, "expected": average_loss, "hints": HINTS, "mistakes": TOTAL}
    return coding(solution, **usual | changes).content


@pytest.fixture(scope="module")
def checker():
    return made(mistakes={"That is the MAE.": lambda t, y: np.mean(abs(y - t))})["checker"]


def test_the_stub_has_blanks_and_the_solution_has_no_marks():
    content = made()
    assert content["stub"] == (
        'import numpy as np\n\n\ndef mse(theta, y):\n    """Return the MSE of θ."""\n'
        "    residuals = ...  # one each\n    return ..."
    )
    assert content["definition"].endswith("y - theta\n    return np.mean(residuals**2)")
    assert "residuals" not in content["checker"]


def half(value):
    return value / 2


def bisect(y, loss):
    """Return the best constant."""
    low, high = y.min(), y.max()
    for _ in range(60):
        θ = half(  # blank
            low + high
        )
        if average_loss(θ - 1e-7, y, loss) < average_loss(θ + 1e-7, y, loss):  # blank: uphill?
            high = θ
        else:
            low = θ
    return half(low + high)


def test_a_stub_brings_what_it_needs_and_any_answer_in_a_tie_passes():
    content = made(
        bisect,
        cases=[([1, 2, 6], Huber(2)), ([1, 2, 6, 9], Absolute()), "np.arange(3.0), loss=Huber()"],
        expected=lambda y, loss: between(*loss.minimizers(y)),
        mistakes={"Wrong way.": (") < a", ") > a")},
        avoid=["fit_constant"],
        tolerance=1e-5,
    )
    assert "from estimation import average_loss\n\n\ndef half(value):" in content["stub"]
    assert "        θ = ...\n        if ...:  # uphill?\n" in content["stub"]

    def answering(tie):
        return lambda y, loss: tie if len(y) == 4 else loss.minimizers(y)[0]

    assert all(check(answering(tie), content["checker"]) for tie in (2, 3.5, 6))
    assert "anything from 2 to 6" in check(answering(6.1), content["checker"]).details
    shortcut = check(lambda y, loss: fit_constant(y, loss).theta, content["checker"])
    assert "without `fit_constant`" in shortcut.message


def prints(theta, y):
    print(np.mean((y - theta) ** 2))


def prints_above_the_blank(theta, y):
    print(np.mean((y - theta) ** 2))
    return ...


def sorts(theta, y):
    y.sort()
    return np.mean((y - theta) ** 2)


def exits(theta, y):
    raise SystemExit


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (None, "Define a function named `mse`"),
        (prints, "You printed"),
        (prints_above_the_blank, "You printed"),
        (sorts, "changed its input"),
        (exits, "raised SystemExit"),
        (lambda t, y: None, "returned nothing"),
        (lambda t: 0, "raised TypeError"),
        (lambda t, y: np.mean(abs(y - t)), "That is the MAE."),
        (lambda t, y: (y - t) ** 2, "should be one number, but it is 3 values"),
        (lambda t, y: str(np.mean((y - t) ** 2)), "but it is text"),
        (lambda t, y: np.ones((999, 999)), "should be one number"),
        (lambda t, y: np.sqrt(-y).mean(), "not a finite number"),
        (lambda t, y: -np.mean((y - t) ** 2), "wrong sign"),
        (lambda t, y: np.mean((y - t) ** 2) / 2, "half of"),
        (lambda t, y: np.sum((y - t) ** 2), "a sum for a mean"),
        (lambda t, y: np.sum((y - t) ** 2) / (len(y) - 1), "ddof=0"),
        (lambda t, y: round(np.mean((y - t) ** 2), 2), "Do not round"),
        (lambda t, y: 14, "differs on this input"),  # the sum, but only on the first input
    ],
)
def test_a_mistake_is_named(checker, function, told):
    verdict = check(function, checker)
    assert not verdict
    assert told in verdict.message


def test_another_right_answer_passes(checker):
    assert check(lambda guess, data: sum((each - guess) ** 2 for each in data) / len(data), checker)


def test_the_first_failing_input_is_shown_with_both_values(checker):
    verdict = check(lambda t, y: 14 / 3, checker)
    assert verdict.details == (
        "Input 2 of 3:\nmse(2, np.array([2.0, 5.0, 2.0, 5.0]))\nExpected: 4.5\nReturned: 4.6666667"
    )


def scaled(theta, y):
    """Use a variable of the chapter."""
    return SCALE * theta


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"expected": lambda t, y: average_loss(t, y, Absolute())}, "solution fails"),
        ({"expected": mse}, "other code than its own"),
        ({"expected": lambda t, y: np.nan}, "not a number"),
        ({"mistakes": {"Harmless.": ("y - theta", "theta - y")}}, "no case singles out"),
        ({"mistakes": TOTAL | {"Its twin.": ("np.mean", "sum")}}, "'Its twin.'"),
        ({"mistakes": {"Absent.": ("median", "mean")}}, "has 0 times"),
        ({"mistakes": {}}, "at least one mistake"),
        ({"hints": "A hint."}, "two or more hints"),
        ({"cases": CASES[:2]}, "at least 3 cases"),
        ({"cases": [*CASES, (0, list(range(200)))]}, "too long"),
        ({"solution": scaled}, "SCALE. Pass it as an argument"),
    ],
)
def test_a_faulty_exercise_is_refused(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        made(**changes)


def test_the_checker_holds_the_packages_values():
    assert json.loads(made()["checker"])["expected"] == pytest.approx([14 / 3, 4.5, 30.25])

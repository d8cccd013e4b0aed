"""Chapter 20's numbers, and the claims about the stars."""

from itertools import product

import numpy as np
import pytest

from estimation import datasets


@pytest.mark.parametrize(
    "phrase",
    [
        "mean 26.212121, median 27",
        "MAD 3, scale 4.447807 Huber estimate 27.38",
        r"The median’s is $2/\pi$, or 63.7%",
        "α = 1.345 efficiency 95.0%",
        "gives the Huber estimate a standard error of 0.64",
        "slope -0.413304 under squared loss",
        "slope -0.693182 under absolute loss",
        "levers add up to only 3.7, against 4.5 for all the other stars",
        "success True: slope -0.706 average loss 0.462731",
        "line -8.818853 + 3.121285 x average loss 0.354811, certain: False",
        "Least squares on all but the giants gives 2.0",
    ],
)
def test_known_values(chapter, phrase):
    assert chapter("robustness").says(phrase)


@pytest.fixture
def stars():
    table = datasets.stars(as_frame=False)
    return table["log_temperature"], table["log_light"]


def test_no_other_valley_is_as_deep(stars):
    """Split the plane of lines into boxes, and discard each box whose loss must be too high."""
    x, y = stars[0] - 4.42, stars[1]
    found, steepest = 0.354811, 60

    # A steeper line passes within 1 of only those stars that lie in a narrow range of x.
    near = abs(x[:, None] - x - (width := (np.ptp(y) + 2) / steepest) / 2) <= width / 2 + 1e-9
    assert 1 - near.mean(axis=0).max() > found

    centers, half = np.array([[5.0, 0.0]]), np.array([64.0, steepest])
    for _ in range(14):
        half /= 2
        centers = (centers[:, None] + half * list(product([-1, 1], repeat=2))).reshape(-1, 2)
        miss = abs(y - centers[:, :1] - centers[:, 1:] * x) - half[0] - half[1] * abs(x)
        least = np.mean(1 - (1 - miss.clip(0, 1) ** 2) ** 3, axis=1)
        centers = centers[least <= found]
    assert centers[:, 1] == pytest.approx(3.121285, abs=0.5)
    assert len(centers)


def test_least_squares_masks_the_giants(stars):
    x, y = stars
    e = y - np.polyval(np.polyfit(x, y, 1), x)
    assert abs(e).max() < 2.5 * e.std()

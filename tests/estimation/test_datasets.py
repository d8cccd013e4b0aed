"""The tables are the ones that the book describes."""

import numpy as np
import pandas as pd
import pytest

from estimation import Absolute, correlation, datasets, fit_constant, fit_linear


def test_tips():
    tips = datasets.tips()
    assert tips.shape == (244, 8)
    assert tips["tip"].value_counts().head(1).to_dict() == {2.0: 33}
    top = tips.loc[tips["pct_tip"].idxmax()]
    assert (top["total_bill"], top["tip"], round(top["pct_tip"], 2)) == (7.25, 5.15, 71.03)


def test_dugongs():
    dugongs = datasets.dugongs()
    assert (list(dugongs.columns), len(dugongs)) == (["length", "age"], 27)
    assert dugongs["age"].mean() == pytest.approx(10.944444)


def test_anscombe():
    sets = datasets.anscombe().groupby("dataset")
    r = {name: round(correlation(rows["x"], rows["y"]), 3) for name, rows in sets}
    assert r == {"I": 0.816, "II": 0.816, "III": 0.816, "IV": 0.817}


def test_changing_a_table_does_not_change_the_next():
    tips = datasets.tips()
    tips.loc[0, "tip"] = -1
    assert datasets.tips().loc[0, "tip"] == 1.01


def test_penguins():
    birds, complete = datasets.penguins(), datasets.penguins(complete=True)
    assert birds.shape == (344, 8)
    pd.testing.assert_frame_equal(birds.dropna().reset_index(drop=True), complete)
    fit = fit_linear(complete["flipper_length_mm"], complete["body_mass_g"])
    assert fit.r_squared == pytest.approx(0.762092, abs=5e-7)


def test_newcomb_stars_seattle_and_flights():
    assert datasets.newcomb()["deviation"].mean() == pytest.approx(26.212121)
    stars = datasets.stars()
    slope = fit_linear(stars["log_temperature"], stars["log_light"]).theta.iloc[1]
    assert slope == pytest.approx(-0.413304, abs=5e-7)
    assert datasets.seattle()["date"].tolist() == pd.date_range("2012", "2015-12-31").tolist()
    delays = datasets.flights()["arrival_delay"]
    assert (len(delays), delays.isna().sum()) == (8857, 350)
    assert fit_constant(delays.dropna(), Absolute()).theta == -11


@pytest.mark.parametrize("name", datasets.__all__)
def test_the_arrays_are_the_frames_columns(name):
    load = getattr(datasets, name)
    arrays = load(as_frame=False)
    assert {type(column) for column in arrays.values()} == {np.ndarray}
    pd.testing.assert_frame_equal(pd.DataFrame(arrays), load())

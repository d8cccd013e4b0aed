"""The three tables are the ones that the book describes."""

import pytest

from estimation import correlation, datasets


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

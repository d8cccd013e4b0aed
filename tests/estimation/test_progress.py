"""Long work shows a bar to someone who is watching, and to nobody else."""

import sys

import pytest

import estimation as es
from estimation._inference import progress


@pytest.mark.parametrize(
    ("place", "slow", "shown"),
    [
        ("terminal", True, True),
        ("notebook", True, True),
        ("terminal", False, False),
        ("pipe", True, False),
        ("build", True, False),
    ],
)
def test_where_the_bar_appears(place, slow, shown, monkeypatch, capsys):
    def run():
        return es.bootstrap([1, 2, 6, 7], es.Absolute(), resamples=5, weights=[1, 2, 3, 4])

    expected = run().estimates.tolist()
    monkeypatch.setattr(progress, "PATIENCE", -1 if slow else 1000)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: place == "terminal")
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    if place in ("notebook", "build"):
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    if place == "build":
        monkeypatch.setenv("TQDM_DISABLE", "1")
    assert run().estimates.tolist() == expected
    written = capsys.readouterr().err
    assert "Bootstrap" in written if shown else not written

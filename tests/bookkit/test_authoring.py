"""What an author's calls return, and what they refuse."""

import itertools
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from bookkit import (
    Frame,
    choice,
    figure,
    num,
    number,
    panel,
    right,
    slider,
    source,
    surface,
    wrong,
)

CAPTIONED = {"caption": "A caption.", "alt": "A description."}
PROMPTED = {**CAPTIONED, "prompt": "Try."}
GRID = np.linspace(0, 1, 3)


def dot(x):
    ax = panel("x", xlim=(0, 10), ylim=(0, 1))
    ax.plot(np.linspace(0, 10, 200), np.sin(np.arange(200)) ** 2)
    ax.plot(x, 0.5, "o")
    return Frame(ax, text=f"at {x}")


def test_a_figure_is_the_same_every_time():
    assert figure(*dot(1).panels, **CAPTIONED) == figure(*dot(1).panels, **CAPTIONED)


def test_long_labels_stay_inside_the_picture():
    ax = panel("x", "A label", ylim=(0, 2_000_000))
    picture = ElementTree.fromstring(figure(ax, **CAPTIONED).content["stills"][0])
    left = float(picture.get("viewBox").split()[0])
    texts = {text.text: float(text.get("x")) for text in picture.findall(".//{*}text")}
    assert left < texts["A label"] < texts["2,000,000"] - 500  # tenths of a point


def test_frames_store_what_they_share_once():
    one = figure(*dot(0).panels, **CAPTIONED).content["html"]
    many = slider(dot, {"x": np.linspace(0, 10, 30)}, **PROMPTED).content["html"]
    assert len(many) < 4 * len(one)


def test_a_slider_shows_its_values_plainly():
    html = slider(dot, {"x": [0.005, 0.14, 1, 10]}, start=(1,), **PROMPTED).content["html"]
    control = BeautifulSoup(html, "html.parser").input
    assert json.loads(control["data-shown"]) == ["0.005", "0.14", "1", "10"]
    assert control["aria-valuetext"] == "1"


def test_jupyter_is_not_shown_a_questions_answer():
    outputs = choice(right("Yes", "Secret."), wrong("No", "Secret.")), number(42, why="Secret.")
    shown = str([output.bundles for output in outputs])
    assert "Yes" in shown
    assert "Secret" not in shown
    assert "42" not in shown


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(-1.5, 2, "−1.50"), (-0.001, 2, "0.00"), (2.5, 0, "3"), (np.int64(11580), 0, "11,580")],
)
def test_numbers_for_prose(value, digits, text):
    assert repr(num(value, digits)) == text


def test_source_is_shown_without_its_docstring():
    def double(x):
        """Twice x."""
        return 2 * x

    assert source(double).content["code"] == "def double(x):\n    return 2 * x"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: figure(panel(), caption="A caption."), "alt must be text"),
        (lambda: figure(panel(), caption=" ", alt="Words."), "caption must be text"),
        (lambda: slider(dot, {"x": [1, 2]}, **CAPTIONED), "prompt must be text"),
        (lambda: slider(dot, {"x": itertools.count()}, **PROMPTED), "at most 250 frames"),
        (lambda: slider(dot, {"x": [1, 2]}, start=(3,), **PROMPTED), "not among the values"),
        (lambda: surface(GRID, GRID, np.ones((2, 3)), **PROMPTED), "z must have shape"),
        (lambda: choice(wrong("a", "No."), wrong("b", "No.")), "exactly one right choice"),
        (lambda: wrong("a", ""), "explanation must be text"),
        (lambda: number(1, why="Yes.", mistakes={1.005: "No."}), "cannot be told apart"),
        (lambda: num(float("nan")), "one finite number"),
    ],
)
def test_an_authors_mistake_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()

"""A panel's style stays inside it, and frames that share their axes are drawn as they are alone."""

import subprocess
import sys

import matplotlib
import pytest
from matplotlib.patches import Rectangle

from bookkit import Frame, figure, panel, slider
from bookkit.palette import PAPER

WORDS = {"caption": "A caption.", "alt": "A description."}

READER = """
import io
import matplotlib
import matplotlib.pyplot as plt
from bookkit import figure, panel, surface

def own_plot():
    plt.loglog([1, 1000], [1, 10], "C0o-", label="$x^2$")
    plt.legend()
    plt.savefig(picture := io.BytesIO(), format="raw")
    plt.close()
    return picture.getvalue(), dict(matplotlib.rcParams), plt.get_fignums()

before = own_plot()
ax = panel("x", "y")
ax.plot([1, 2])
assert own_plot() == before
figure(ax, caption="A line.", alt="A line.")
surface([0, 1], [0, 1], [[0, 1], [1, 2]], caption="A plane.", alt="A plane.", prompt="Turn it.")
try:
    ax.plot([1, 2], [1])
except ValueError:
    pass
assert own_plot() == before
"""


def still(ax):
    return figure(ax, **WORDS).content["stills"][0]


def test_a_readers_own_plots_are_the_same_after_a_panel():
    done = subprocess.run([sys.executable, "-c", READER], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("settings", [{}, {"axes.prop_cycle": "cycler(color='rgbcmy')"}])
def test_a_panel_has_the_books_colors_however_they_are_given(settings):
    with matplotlib.rc_context(settings):
        ax = panel()
        ax.plot([0, 1])
        ax.fill_between([0, 1], 0.5, color="C7")
        ax.add_patch(Rectangle((0, 0), 1, 1, color="C2"))
        ax.bar(0, 1)[0].set_facecolor("C4")
        ax.plot([1, 0], color="#123456")
        svg = still(ax)
    assert f'stroke="{PAPER["c0"]}" stroke-width="17"' in svg
    for color in PAPER["c7"], PAPER["c2"], PAPER["c4"]:
        assert f'fill="{color}"' in svg
    assert 'stroke="#123456"' in svg


CHANGES = [
    lambda ax: None,
    lambda ax: ax.set_ylim(0, 2),
    lambda ax: ax.set_xlabel("another"),
    lambda ax: ax.xaxis.label.set_color("C4"),
    lambda ax: ax.xaxis.set_major_formatter("{x:.0%}"),
    lambda ax: ax.set_xticks([0.25], ["here"]),
    lambda ax: ax.get_xticklabels()[1].set_color("C4"),
    lambda ax: ax.tick_params(labelcolor="C1"),
    lambda ax: ax.grid(),
    lambda ax: ax.set_xscale("symlog"),
    lambda ax: None,
]


def test_sharing_changes_no_frame(monkeypatch):
    def draw(change):
        ax = panel("x", "y", xlim=(0, 1), ylim=(0, 1))
        change(ax)
        return Frame(ax)

    controls = {"Change": dict(enumerate(CHANGES))}
    shared = slider(draw, controls, prompt="Try.", **WORDS)
    monkeypatch.setattr("bookkit.drawing.layout.share_axes", lambda *_: None)
    assert shared == slider(draw, controls, prompt="Try.", **WORDS)


def test_what_the_build_keeps_has_no_style_or_script(built):
    kept = (built.html.parent / "executed/book/figures.json").read_text(encoding="utf-8")
    assert "book-slider" in kept
    assert "customElements" not in kept
    assert "<style>" not in kept
    assert "bookkit/static" not in kept

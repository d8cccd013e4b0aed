from pathlib import Path

import pytest

PAGE = r"""
# Sample

```{code-cell} python
:tags: [remove-input]

import numpy as np
from bookkit import Frame, choice, number, panel, right, slider, surface, wrong

def draw(slope, name):
    ax = panel("x", "y", name, xlim=(0, 1), ylim=(0, 3))
    ax.plot([0, 1], [0, slope], color="C1")
    return Frame(ax, text=f"slope {slope} of {name}")

slider(
    draw, {"Slope": [1, 2, 3], "Name": ["<b>one</b>", "</script>two"]}, start=(2, "<b>one</b>"),
    caption=r"A line of slope $\theta$.", alt='A "rising" <line>.', prompt="Move it.",
)
```

```{code-cell} python
:tags: [remove-input]

grid = np.linspace(-1, 1, 9)
surface(
    grid, grid, grid**2 + grid[:, None] ** 2, mark=(0, 0, 0),
    caption="A bowl.", alt="A bowl over its contours.", prompt="Turn it.",
)
```

```{code-cell} python
:tags: [remove-input]

choice(wrong("Three", "That is odd."), right("Four", "It is $2^2$."), wrong("Five", "Too large."))
```

```{code-cell} python
:tags: [remove-input]

number(
    0.5, label="Half", tolerance=0.001, why="It is one of two.",
    mistakes={-0.5: "Mind the sign.", 1234: "Far too large."},
)
```
"""


@pytest.fixture(scope="package")
def built(tiny_book):
    figures = Path(__file__).with_name("figures.md").read_text(encoding="utf-8")
    built = tiny_book({"sample": PAGE, "figures": figures}).build()
    assert built.status == 0, built.log
    return built


@pytest.fixture(scope="package")
def sample(built, serve):
    """The address of a page with a slider, a surface and both kinds of question."""
    return serve(built.html) + "book/sample.html"


@pytest.fixture(scope="package")
def figures(sample):
    """The address of a chapter with every kind of figure, and all that goes on slides."""
    return sample.replace("sample.html", "figures.html")

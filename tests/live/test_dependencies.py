"""Which cells are live, and what earlier code each runs first."""

import pytest
from nbformat import v4

from bookbuild.live.cells import live_cells
from bookbuild.live.dependencies import Chapter


def last_of(*sources, **last):
    """The last cell if it is live, and the chapter's statements."""
    cells = [*map(v4.new_code_cell, sources[:-1]), v4.new_code_cell(sources[-1], **last)]
    chapter = Chapter()
    found = {cell.index: cell for cell in live_cells(cells, chapter)}
    return found.get(len(cells) - 1), [statement.code for statement in chapter.statements]


@pytest.mark.parametrize(
    ("before", "cell", "needed"),
    [
        ("a = 1; b = 2; c = a", "c", "a = 1; c = a"),
        ("a = 1; a = 2", "a", "a = 2"),
        ("a = 1; a += 1", "a = a + 1", "a = 1; a += 1"),
        ("a = 1", "a = 2\na", ""),
        ("a = [1]; a.append(2); a[0] = 3; len(a)", "a", "a = [1]; a.append(2); a[0] = 3"),
        ("t = 1; u = 2", "[t for t in range(u)]", "u = 2"),
        ("t = [1]", "[t for t in t]", "t = [1]"),
        ("t = 1", "for t in range(3):\n    print(t)", ""),
        ("a = 1\nif a: b = 2", "b", "a = 1; if a: b = 2"),
        ("a = 1\ndef f(): return a\na = 2", "f()", "def f(): return a; a = 2"),
        ("a = 1\ndef f(b=a): return b\na = 2", "f()", "a = 1; def f(b=a): return b"),
        ("n = 1\ndef f(n): return n and f(n - 1)", "f(2)", "def f(n): return n and f(n - 1)"),
        ("from estimation import Huber, plots", "Huber", "from estimation import Huber"),
        ("from bookkit import draw, num", "draw", "from bookkit import draw"),
    ],
)
def test_a_cell_gets_just_what_it_needs(before, cell, needed):
    live, statements = last_of(before, cell)
    assert "; ".join(statements[number] for number in live.earlier) == needed


def test_earlier_random_draws_are_made_again():
    start = "import numpy as np\nrng = np.random.default_rng(1)"
    live, statements = last_of(start, "a = rng.normal()\nb = 2", "rng.normal()")
    assert [statements[n] for n in live.earlier] == [*start.splitlines(), "a = rng.normal()"]


@pytest.mark.parametrize(
    "sources",
    [
        ["import pandas as pd"],
        ["import scipy.optimize", "a = scipy.e", "a"],
        ["from estimation import plots", "plots"],
        ["from bookkit import num", "num(1)"],
        ["from estimation import datasets\ny = datasets.tips()['tip'].to_numpy()", "y"],
        ["def f():\n    import matplotlib", "f"],
        ["fit = 1", "fit.summary()"],
        ["%time a = 1", "a"],
        ["display(1)"],
    ],
)
def test_a_cell_that_needs_more_is_not_live(sources):
    assert last_of(*sources)[0] is None


def test_arrays_from_a_data_set_are_live():
    assert last_of("from estimation import datasets\ny = datasets.tips(as_frame=False)", "y")[0]


def test_a_hidden_cell_or_one_that_shows_markup_is_not_live():
    assert last_of("1", metadata={"tags": ["remove-input"]})[0] is None
    assert last_of("1", outputs=[v4.new_output("display_data", {"text/html": ""})])[0] is None


def test_the_reader_may_edit_in_any_name_that_she_has_met():
    live, statements = last_of("a = 1\nimport pandas", "2")
    assert {name: [statements[n] for n in made] for name, made in live.needs.items()} == {
        "a": ["a = 1"]
    }

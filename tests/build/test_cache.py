"""What the cache of cell outputs is keyed on."""

import pytest

from bookbuild.execution.cache import Entry, fingerprint
from bookbuild.execution.steps import Step

OUTPUTS = [[{"output_type": "stream", "name": "stdout", "text": "1\n"}]]


def changes_the_fingerprint(root, name):
    file = root / name
    file.parent.mkdir(parents=True, exist_ok=True)
    seen = {fingerprint(root)}
    for text in ("1", "2"):
        file.write_text(text)
        seen.add(fingerprint(root))
    return len(seen) - 1


@pytest.mark.parametrize(
    "name",
    [
        "src/estimation/solvers/huber.py",
        "src/estimation/data/tips.csv",
        "src/estimation/data/README.md",
        "src/bookkit/static/slider.js",
        "book/waits.csv",
        "book/_static/waits.csv",
        "book/helpers.py",
        "waits.json",
        "uv.lock",
    ],
)
def test_code_data_and_versions_are_inputs(tmp_path, name):
    assert changes_the_fingerprint(tmp_path, name) == 2


@pytest.mark.parametrize(
    "name",
    [
        "book/mean.md",
        "book/part/mean.md",
        "book/references.bib",
        "register.txt",
        "_toc.yml",
        "build.log",
        ".git/index",
        "book/.mean.md.swp",
        "_build/executed/book/mean.json",
        "preview/_build/html/index.html",
        "src/estimation/__pycache__/losses.pyc",
        "src/bookbuild/strict.py",
    ],
)
def test_what_no_cell_reads_is_no_input(tmp_path, name):
    assert changes_the_fingerprint(tmp_path, name) == 0


def test_an_entry_outlives_a_move_but_not_a_change(tmp_path):
    file = tmp_path / "mean.json"
    Entry(file, [Step("print(1)", cell=1, line=9)], "inputs").save(OUTPUTS)
    assert Entry(file, [Step("print(1)", cell=2, line=30)], "inputs").load() == OUTPUTS
    assert Entry(file, [Step("print(2)", cell=1, line=9)], "inputs").load() is None
    assert Entry(file, [Step("print(1)", cell=1, line=9)], "others").load() is None


def test_an_entry_that_was_cut_short_is_missing(tmp_path):
    entry = Entry(tmp_path / "mean.json", [], "inputs")
    entry.save(OUTPUTS)
    entry.file.write_bytes(entry.file.read_bytes()[:-9])
    assert entry.load() is None

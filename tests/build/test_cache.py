"""What the cache of cell outputs is keyed on."""

import shutil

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
        "src/estimation/_exact/huber.py",
        "src/estimation/data/tips.csv",
        "src/estimation/data/README.md",
        "book/visits.log",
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
        "src/bookkit/static/figures.css",
    ],
)
def test_what_is_not_data_is_no_input(tmp_path, name):
    assert changes_the_fingerprint(tmp_path, name) == 0


def test_an_entry_outlives_a_move_but_not_a_change(tmp_path):
    file = tmp_path / "mean.json"
    Entry(file, [Step("print(1)", cell=1, line=9)], "inputs", tmp_path).save(OUTPUTS, [])
    assert Entry(file, [Step("print(1)", cell=2, line=30)], "inputs", tmp_path).load() == OUTPUTS
    assert Entry(file, [Step("print(2)", cell=1, line=9)], "inputs", tmp_path).load() is None
    assert Entry(file, [Step("print(1)", cell=1, line=9)], "others", tmp_path).load() is None


def test_an_entry_that_was_cut_short_is_missing(tmp_path):
    entry = Entry(tmp_path / "mean.json", [], "inputs", tmp_path)
    entry.save(OUTPUTS, [])
    entry.file.write_bytes(entry.file.read_bytes()[:-9])
    assert entry.load() is None


def test_an_entry_follows_each_file_that_was_opened_and_a_copy_follows_its_own(tmp_path):
    (first := tmp_path / "first").mkdir()
    inside, outside, absent = first / ".hidden", tmp_path / "outside", tmp_path / "absent"
    inside.write_text("1")
    outside.write_text("1")
    Entry(first / "mean.json", [], "", first).save(OUTPUTS, [inside, outside, absent])
    copy = shutil.copytree(first, tmp_path / "copy")
    inside.write_text("2")
    assert Entry(first / "mean.json", [], "", first).load() is None
    entry = Entry(copy / "mean.json", [], "", copy)
    assert entry.load() == OUTPUTS
    absent.write_text("now here")
    assert entry.load() is None
    absent.unlink()
    outside.write_text("2")
    assert entry.load() is None

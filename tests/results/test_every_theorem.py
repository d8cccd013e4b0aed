"""Every theorem in the book has its test in this folder, and every test here has its theorem."""

import ast
import re
from pathlib import Path

import pytest
from support import ROOT
from support.toc import PAGES

HERE = Path(__file__)

# The opening fence, and then its options: either a YAML block or lines that begin with a colon.
THEOREM = re.compile(
    r"(?:`{3,}|~{3,}|:{3,}) *\{prf:theorem\}.*\n"
    r"((?s: *---\n.*?\n *---)|(?:[ >]*:[\w-]+:.*\n)*)"
)
LABEL = re.compile(r"^[ >]*:?label: *['\"]?([^\s'\"]+)", re.MULTILINE)


def theorems(text):
    """Return the label of each theorem on a page, or None where it has none."""
    return [label and label[1] for label in map(LABEL.search, THEOREM.findall(text))]


def faults(labels, folder):
    names = {f"test_{label.replace('-', '_')}": label for label in labels if label}
    found = ["A theorem has no :label:."] * labels.count(None)
    for name, label in names.items():
        file = folder / f"{name}.py"
        body = ast.parse(file.read_bytes()).body if file.exists() else []
        if not any(isinstance(node, ast.FunctionDef) and node.name == name for node in body):
            found.append(f"The theorem {label} needs `def {name}` in {file.name}.")
    strays = {file.stem for file in folder.glob("test_*.py")} - {*names, HERE.stem}
    return found + [f"{name}.py names no theorem in the book." for name in sorted(strays)]


def test_theorems_and_tests_match():
    pages = [(ROOT / page).with_suffix(".md").read_text(encoding="utf-8") for page in PAGES]
    labels = [label for text in pages for label in theorems(text)]
    assert labels
    found = faults(labels, HERE.parent)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (":::{prf:theorem} Title\n:label: a-b\n\nText.\n:::\n", ["a-b"]),
        ("```{prf:theorem}\n:class: wide\n:label: a-b\n```\n", ["a-b"]),
        ("::::: {prf:theorem} Title\n:label:  a-b \n:::::\n", ["a-b"]),
        ("~~~{prf:theorem}\n---\nclass: wide\nlabel: 'a-b'\n---\n~~~\n", ["a-b"]),
        ("- ````{prf:theorem}\n  :label: a-b\n  ````\n", ["a-b"]),
        (":::{prf:theorem}\nText.\n:::\n:::{exercise}\n:label: a-b\n:::\n", [None]),
        (":::{prf:definition}\n:label: a-b\n\nSee `{prf:theorem}`.\n:::\n", []),
    ],
)
def test_theorems_are_found_in_any_fence(text, labels):
    assert theorems(text) == labels


def test_each_kind_of_mismatch_is_reported(tmp_path):
    (tmp_path / "test_is_tested.py").write_text("def test_is_tested(): ...")
    (tmp_path / "test_misnamed.py").write_text("# def test_misnamed\ndef test_other(): ...")
    (tmp_path / "test_stray.py").write_text("def test_stray(): ...")
    assert faults(["is-tested", "misnamed", "no-file", None], tmp_path) == [
        "A theorem has no :label:.",
        "The theorem misnamed needs `def test_misnamed` in test_misnamed.py.",
        "The theorem no-file needs `def test_no_file` in test_no_file.py.",
        "test_stray.py names no theorem in the book.",
    ]

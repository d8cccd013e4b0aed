"""The outputs of each chapter's last clean run, kept while nothing that they depend on changes."""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode, from_dict
from sphinx.util.matching import Matcher

from bookbuild.execution.steps import Step

# Every file of the project counts as code or data that a cell may read, uv.lock among them,
# except these. A file wrongly left out of this list costs time, never a stale output.
NOT_READ_BY_CELLS = Matcher(
    [
        *("**/.*", "**/__pycache__", "**/_build", "**/*.log", "node_modules", "dist", "notebooks"),
        *("benchmarks", "docs", "tests", "src/bookbuild"),
        *("*.md", "_*.yml", "CITATION.cff", "register.txt"),
        *("Makefile", "package*.json", "pyproject.toml"),
        *("book/**.md", "book/*.bib", "book/_static/*.css", "book/_static/*.js"),
    ]
)


def fingerprint(root: Path) -> str:
    """A hash of everything besides its own code that a chapter's outputs may depend on."""
    files = {
        file.relative_to(root).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in _inputs(root, root)
    }
    return _hash([sys.version, files])


def _inputs(folder: Path, root: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if NOT_READ_BY_CELLS(path.relative_to(root).as_posix()):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            yield from _inputs(path, root)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


class Entry:
    """One chapter's place in the cache. Line numbers and prose are no part of its key."""

    def __init__(self, file: Path, steps: list[Step], inputs: str) -> None:
        self.file = file
        self.key = _hash([inputs, [(step.code, step.is_expression, step.tags) for step in steps]])

    def load(self) -> list[list[NotebookNode]] | None:
        """The outputs of each step, unless they are missing or out of date."""
        try:
            stored = json.loads(self.file.read_bytes())
        except (FileNotFoundError, ValueError):  # never written, or cut short
            return None
        if stored["key"] != self.key:
            return None
        return list(from_dict(stored["outputs"]))

    def save(self, outputs: list[list[NotebookNode]]) -> None:
        """Replace what is stored."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(json.dumps({"key": self.key, "outputs": outputs}), encoding="utf-8")

"""The outputs of each chapter's last clean run, kept while nothing that they depend on changes."""

import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from nbformat import NotebookNode, from_dict
from sphinx.util.matching import Matcher

from bookbuild.execution.steps import Step

# A chapter depends on the files that Python opened for it, wherever they are. A compiled library
# can read a file unseen, so it also depends on every file of the project, except these.
NOT_DATA = Matcher(
    [
        *("**/.*", "**/__pycache__", "**/_build", "*.log", "node_modules", "dist", "notebooks"),
        *("benchmarks", "docs", "tests", "src/bookbuild", "src/bookkit/static"),
        *("*.md", "_*.yml", "CITATION.cff", "register.txt"),
        *("Makefile", "package*.json", "pyproject.toml"),
        *("book/**.md", "book/*.bib", "book/_static/*.css", "book/_static/*.js"),
    ]
)


def fingerprint(root: Path) -> str:
    """A hash of the code, data and versions that all chapters share."""
    files = {file.relative_to(root).as_posix(): _digest(file) for file in _inputs(root, root)}
    return _hash([sys.version, files])


def _digest(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None


def _inputs(folder: Path, root: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if NOT_DATA(path.relative_to(root).as_posix()):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            yield from _inputs(path, root)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


class Entry:
    """One chapter's place in the cache. Line numbers and prose are no part of its key.

    Files inside ``root`` are kept by their path from there, so that a copy looks at its own.
    """

    def __init__(self, file: Path, steps: list[Step], inputs: str, root: Path) -> None:
        self.file, self.root = file, root
        self.key = _hash([inputs, [(step.code, step.is_expression, step.tags) for step in steps]])

    def load(self) -> list[list[NotebookNode]] | None:
        """The outputs of each step, unless they are missing or out of date."""
        try:
            stored = json.loads(self.file.read_bytes())
        except (FileNotFoundError, ValueError):  # never written, or cut short
            return None
        if stored["key"] != self.key:
            return None
        if any(_digest(self.root / name) != digest for name, digest in stored["opened"].items()):
            return None
        return list(from_dict(stored["outputs"]))

    def save(self, outputs: list[list[NotebookNode]], opened: Iterable[Path]) -> None:
        """Replace what is stored."""
        names = (f.relative_to(self.root) if f.is_relative_to(self.root) else f for f in opened)
        digests = {str(name): _digest(self.root / name) for name in names}
        stored = {"key": self.key, "opened": digests, "outputs": outputs}
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(json.dumps(stored), encoding="utf-8")

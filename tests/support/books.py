"""Tiny books, built with the project's own settings."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml
from bs4 import BeautifulSoup

from . import ROOT

NOTEBOOK_HEADER = """\
---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {name: python3, display_name: Python 3, language: python}
---
"""
COPIED = ("_config.yml", "CITATION.cff", "uv.lock", "package-lock.json", "book/references.bib")
JUPYTER_BOOK = shutil.which("jupyter-book", path=Path(sys.executable).parent)


@dataclass(frozen=True)
class Build:
    """What one run of the build did."""

    status: int
    log: str
    html: Path

    def page(self, name):
        """The built page of ``book/<name>.md``, parsed."""
        text = (self.html / "book" / f"{name}.html").read_text(encoding="utf-8")
        return BeautifulSoup(text, "html.parser")


class Book:
    """A book in ``root``. ``pages`` maps a name to the text of ``book/<name>.md``."""

    def __init__(self, root, pages):
        self.root = root
        shutil.copytree(ROOT / "book/_static", root / "book/_static")
        for name in COPIED:
            if (ROOT / name).exists():
                shutil.copy(ROOT / name, root / name)
        self.set_pages(pages)

    def write(self, path, text):
        """Write any file of the book, given its path from the root."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists() or file.read_text(encoding="utf-8") != text:
            file.write_text(text, encoding="utf-8")

    def set_pages(self, pages):
        """Make these the book's pages, in this order. ``index`` is supplied if it is missing."""
        pages = {"index": "# A tiny book\n", **pages}
        for file in self.root.glob("book/*.md"):
            if file.stem not in pages:
                file.unlink()
        for name, text in pages.items():
            runs = "{code-cell}" in text or "{eval}" in text
            header = NOTEBOOK_HEADER if runs and not text.startswith("---") else ""
            self.write(f"book/{name}.md", header + text)
        toc = {"format": "jb-book", "root": "book/index"}
        if chapters := [{"file": f"book/{name}"} for name in pages if name != "index"]:
            toc["parts"] = [{"caption": "Chapters", "numbered": 1, "chapters": chapters}]
        self.write("_toc.yml", yaml.safe_dump(toc))

    def build(self, *arguments, env=None):
        """Build as ``make book`` does, with further arguments and environment variables.

        New names are added to the register, unless ``env`` sets BOOK_REGISTER to "".
        """
        # What a CI runner says of its own repository must not reach a tiny book's links.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "BOOK_"))}
        done = subprocess.run(
            [JUPYTER_BOOK, "build", ".", "-W", "-n", "--keep-going", *arguments],
            cwd=self.root,
            env={**inherited, "NO_COLOR": "1", "BOOK_REGISTER": "add", **(env or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return Build(done.returncode, done.stdout, self.root / "_build/html")

"""A scratch copy of the book, for the jobs that build it."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support import ROOT
from tests.support.books import COPIED, JUPYTER_BOOK

STRICT = ("-W", "-n", "--keep-going")


@contextmanager
def copy_of_the_book() -> Iterator[Path]:
    """Give the root of a copy that has never been built."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(ROOT / "book", root / "book")
        for name in (*COPIED, "_toc.yml", "register.txt"):
            shutil.copy(ROOT / name, root / name)
        for name in ("node_modules", "src", "tests"):
            (root / name).symlink_to(ROOT / name, target_is_directory=True)
        yield root


def build(root: Path, *arguments: str) -> str:
    """Run Jupyter Book, and return its log."""
    done = subprocess.run(
        [JUPYTER_BOOK, "build", ".", *arguments], cwd=root, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise RuntimeError(f"The book did not build:\n{done.stderr}")
    return done.stdout

"""Which state of the text is being built: a release, a commit, or a copy with no history."""

import hashlib
import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from sphinx.errors import ConfigError


@dataclass(frozen=True)
class Edition:
    """One state of the text. As a string, it is the phrase that names it in a citation."""

    release: str = ""
    commit: str = ""
    day: date | None = None
    modified: bool = False

    def __str__(self) -> str:
        return f"{self.name}, {self.day}" if self.day else self.name

    @property
    def name(self) -> str:
        """The phrase that names it, without its date."""
        if self.release:
            return f"edition {self.release}"
        if self.commit:
            return f"commit {self.commit[:10]}{' with unpublished changes' * self.modified}"
        return "unversioned copy"

    @property
    def path(self) -> str:
        """Where the edition is served, below the site's root."""
        return f"v/{folder_of(self.release)}/" if self.release else ""

    @property
    def way_up(self) -> str:
        """The relative address of the site's root, from the edition's."""
        return "../" * self.path.count("/")


def folder_of(tag: str) -> str:
    """Return the folder under `v/` for a release's tag: `v1.0` as it is, `book/2` as `book-2`."""
    folder = re.sub(r"[^A-Za-z0-9._-]+", "-", tag).strip("._-")
    # A release is public before it is built, so every tag must get some address.
    if folder in ("", "index.html", "editions.json"):
        return hashlib.sha256(tag.encode()).hexdigest()[:10]
    return folder


def find_edition(root: Path, environ: Mapping[str, str] = os.environ) -> Edition:
    """Return the edition of the book in `root`, which `BOOK_RELEASE` may declare a release."""
    commit, _, committed = _git(root, "log", "-1", "--format=%H %cs").partition(" ")
    day = date.fromisoformat(committed) if commit else None
    if release := environ.get("BOOK_RELEASE"):
        return Edition(release, commit, _release_day(environ.get("BOOK_RELEASE_DATE", "")))
    changes = _git(root, "status", "--porcelain", "--untracked-files=no")
    return Edition(commit=commit, day=day, modified=bool(changes))


def _release_day(text: str) -> date:
    try:
        return datetime.fromisoformat(text).date()
    except ValueError:
        problem = f"BOOK_RELEASE_DATE is {text!r}; a release needs a date such as 2027-01-31"
        raise ConfigError(problem) from None


def _git(root: Path, *arguments: str) -> str:
    """Return git's answer, or nothing where there is no git or no history."""
    # Naming the folder keeps a download from borrowing the history of a repository around it.
    command = ["git", "--no-optional-locks", "--git-dir=.git", "-c", "log.showSignature=false"]
    try:
        run = subprocess.run([*command, *arguments], cwd=root, capture_output=True, check=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        return ""
    return run.stdout.decode(errors="replace").strip()

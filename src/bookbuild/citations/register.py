"""The register: every address the book has published, and what became of those that are gone."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sphinx.util import logging

logger = logging.getLogger(__name__)

FILE = "register.txt"
LINE = re.compile(
    r"(?P<kind>page|result|equation|edition)\s+(?P<name>\S+)"
    r"(?:\s+moved to\s+(?P<moved_to>\S+)|\s+withdrawn:\s*(?P<reason>\S.*))?"
)
PERMANENT_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
PAGE_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")

# A kind and a name, such as ("result", "rmse").
Key = tuple[str, str]


@dataclass(frozen=True)
class Entry:
    """A line of the register."""

    location: str
    moved_to: str | None
    reason: str | None


def is_valid(key: Key) -> bool:
    """Say whether a name can serve as part of an address."""
    kind, name = key
    pattern = PAGE_NAME if kind == "page" else PERMANENT_NAME
    return kind == "edition" or bool(pattern.fullmatch(name))


def read(path: Path) -> dict[Key, Entry]:
    """Return the register's entries, with a warning for each line that is not one."""
    entries: dict[Key, Entry] = {}
    lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or line.startswith("#"):
            continue
        location = f"{path}:{number}"
        match = LINE.fullmatch(line)
        if not match or not is_valid(key := (match["kind"], match["name"])):
            _warn(
                f"cannot read {line!r}; a line is 'page', 'result' or 'equation' and a name, "
                "then nothing, or 'moved to NEW-NAME', or 'withdrawn: REASON'",
                location,
            )
        elif key in entries:
            _warn(f"{' '.join(key)} is listed twice; keep one line", location)
        else:
            entries[key] = Entry(location, match["moved_to"], match["reason"])
    return entries


def follow(key: Key, entries: Mapping[Key, Entry]) -> Key:
    """Return where an entry's moves end, or where they start to go in a circle."""
    seen = set()
    while key not in seen and key in entries and (name := entries[key].moved_to):
        seen.add(key)
        key = (key[0], name)
    return key


def reconcile(path: Path, present: Mapping[Key, str]) -> dict[Key, Entry]:
    """Hold the register against what is `present` in the book, each with its page.

    Returns the entries that moved or were withdrawn. With `BOOK_REGISTER=add` in the environment,
    what the register lacks is added to it instead of being warned of.
    """
    entries = read(path)
    missing = {" ".join(key): page for key, page in present.items() if key not in entries}
    if missing and os.environ.get("BOOK_REGISTER") == "add":
        _append(path, list(missing))
    else:
        for line, page in missing.items():
            _warn(f"{FILE} lacks the line '{line}'; add it, or run 'make register'", page)

    gone = {}
    for key, entry in entries.items():
        if problem := _problem(key, entries, present):
            _warn(problem, entry.location)
        elif key not in present:
            gone[key] = entry
    return gone


def _problem(key: Key, entries: Mapping[Key, Entry], present: Mapping[Key, str]) -> str | None:
    entry, line = entries[key], " ".join(key)
    if key in present:
        gone = entry.moved_to or entry.reason
        return f"{line} is listed as gone but is in the book; never reuse a name" if gone else None
    end = follow(key, entries)
    if end in present or (end in entries and entries[end].reason):
        return None
    if key[0] == "edition":
        return f"an edition is listed only to withdraw it: '{line} withdrawn: REASON'"
    if entry.moved_to:
        return f"{line} moved to {entry.moved_to}, which leads to nothing in the book"
    return (
        f"{line} is no longer in the book; restore it, or change this line to "
        f"'{line} moved to NEW-NAME' or '{line} withdrawn: REASON'"
    )


def _append(path: Path, lines: list[str]) -> None:
    old = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    path.write_text("\n".join([*old, *lines, ""]), encoding="utf-8")
    logger.info("added to %s: %s", FILE, ", ".join(lines))


def _warn(message: str, location: str) -> None:
    logger.warning("%s", message, location=location, type="register")

"""The book's title, authors, DOI and first publication, read from CITATION.cff."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from sphinx.errors import ConfigError


@dataclass(frozen=True)
class Author:
    """A person, or a group, which has a `name` and nothing else."""

    name: str
    given: str = ""
    suffix: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in (self.given, self.name, self.suffix) if part)


@dataclass(frozen=True)
class Work:
    """What every citation says of the book, whatever the edition."""

    title: str
    authors: tuple[Author, ...]
    doi: str = ""
    published: str = ""  # a year, or a date such as 2027-01-31

    @property
    def byline(self) -> str:
        """The authors, as a phrase."""
        *others, last = map(str, self.authors)
        return f"{', '.join(others)} and {last}" if others else last


def read_work(path: Path) -> Work:
    """Read the file's `preferred-citation`, falling back on its top level for what that lacks."""
    try:
        # With every value read as text, an author named No stays a name.
        top = yaml.load(path.read_text(encoding="utf-8-sig"), yaml.BaseLoader)
        preferred = top.get("preferred-citation", {})
        book = {**top, **preferred}
        work = Work(
            title=" ".join(book["title"].split()),
            authors=tuple(map(_author, book["authors"])),
            doi=_doi(preferred) or _doi(top),
            published=str(book.get("date-published") or book.get("year", "")),
        )
    except (OSError, yaml.YAMLError) as error:
        raise ConfigError(f"{path.name} cannot be read: {error}") from None
    except (AttributeError, KeyError, TypeError):
        raise ConfigError(f"{path.name} needs a title and a list of authors") from None
    if not work.authors or not all(author.name for author in work.authors):
        raise ConfigError(f"{path.name} needs authors, each with a name or family-names")
    if work.doi and not re.fullmatch(r"10\.[\d.]+/[^\s{}\\%#]+", work.doi):
        raise ConfigError(f"{path.name} has the DOI {work.doi!r}; give only the part from 10. on")
    return work


def _author(entry: dict[str, str]) -> Author:
    if "family-names" not in entry:
        return Author(entry.get("name") or entry.get("given-names") or entry.get("alias", ""))
    family = f"{entry.get('name-particle', '')} {entry['family-names']}".strip()
    return Author(family, entry.get("given-names", ""), entry.get("name-suffix", ""))


def _doi(entry: dict[str, Any]) -> str:
    listed = (item["value"] for item in entry.get("identifiers", ()) if item["type"] == "doi")
    return str(entry.get("doi") or next(listed, ""))

"""Lead each result of the current text to the newest edition that has the same statement."""

from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from bookbuild.address import permanent
from bookbuild.citations.manifest import Manifest
from bookbuild.citations.markup import render


def edition_notes(site: Path, editions: dict[str, Manifest]) -> dict[str, str]:
    """Return what goes in each Cite control's slot. The editions are by folder, newest first."""
    if not editions:
        return {}
    notes, unmatched = {}, {name: (page, text) for page, name, text in _statements(site)}
    for folder, edition in editions.items():
        for _, name, text in _statements(site / "v" / folder) if unmatched else ():
            if name in unmatched and unmatched[name][1] == text:
                way_up = "../" * unmatched.pop(name)[0].count("/")
                address = f"{way_up}v/{folder}/{permanent('result', name)}"
                note = render("same_in_edition", address=address, release=edition.release)
                notes[f"edition of {name}"] = note
    return notes


def _statements(site: Path) -> Iterator[tuple[str, str, str]]:
    """Yield each result's page, name and words. Frozen pages of every age are read by this."""
    for page in Manifest.read(site).addresses:
        html = (site / page).read_text(encoding="utf-8")
        if 'class="cite"' in html:
            for box in BeautifulSoup(html, "html.parser").select(".statement[id]:has(> .cite)"):
                yield page, str(box["id"]), _words(box)


def _words(box: Tag) -> str:
    """Return a statement without its title, and without the numbers that a new chapter shifts."""
    for part in box.select(".statement-title, .cite, .eqno"):
        part.extract()
    for formula in box.select(".katex"):
        formula.replace_with(*formula.select("annotation"))
    for link in box.select("a.reference.internal"):
        link.replace_with(str(link["href"]).rpartition("#")[2])
    # A word joiner only keeps a formula with its punctuation.
    return "".join(box.get_text().replace("\u2060", "").split())

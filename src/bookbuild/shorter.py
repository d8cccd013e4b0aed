"""A shorter book: `book_leave_out` drops chapters, and references to them lead to the full book.

A chapter that is left out is neither run nor numbered, so its source gives only labels and titles.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join
from sphinx.util.typing import ExtensionMetadata

from bookbuild.address import locate, permanent

TITLE = re.compile(r"^# (.+)", re.MULTILINE)
SECTION = re.compile(r"^\((?P<label>\S+)\)=\s+(?:#+ (?P<title>.+))?", re.MULTILINE)
BOX = re.compile(
    r"\{(?P<kind>prf:\w+|exercise)(?:-start)?\} *(?P<title>.*)\n(?::.*\n)*?:label: *(?P<label>\S+)"
)
EQUATION = re.compile(r"\$\$ *\((\S+)\)")


@dataclass(frozen=True)
class Target:
    """Something in the full book. `kind` is the register's word for it, if it has one."""

    kind: str
    text: str
    address: str


def is_whole() -> bool:
    """Say whether to ignore a fork's cuts, as the tests do: they check the book as written."""
    return bool(os.environ.get("WHOLE_BOOK"))


def leave_out(app: Sphinx, config: Config) -> None:
    """Take the chapters out of the contents, and set `book_elsewhere` to what they held."""
    elsewhere: dict[str, Target] = {}
    config.book_elsewhere = elsewhere
    if not config.book_leave_out or is_whole():
        return
    site = config.book_full_site.rstrip("/") + "/"
    if site == config.book_site and os.environ.get("GITHUB_REPOSITORY"):
        raise ConfigError(f"{site} is this book's own address. Set book_full_site in _config.yml")
    contents = config.external_site_map
    pages = _pages(config.book_leave_out, contents.root.subtrees)
    for part in contents.root.subtrees:
        part.items = [page for page in part.items if page not in pages]
    contents.root.subtrees = [part for part in contents.root.subtrees if part.items]
    for page in pages:
        del contents[page]
        config.exclude_patterns = [*config.exclude_patterns, f"{page}.md"]
        source = Path(app.srcdir, f"{page}.md").read_text(encoding="utf-8-sig")
        elsewhere.update(_targets(page, source, site))


def _pages(names: list[str], parts: list[Any]) -> list[str]:
    """Return the pages that these names stand for: a chapter's file, or a part's numeral."""
    known: dict[str, list[str]] = {}
    for part in (part for part in parts if part.numbered):
        known |= {PurePosixPath(page).name: [str(page)] for page in part.items}
        known[(part.caption or "").partition(".")[0]] = list(map(str, part.items))
    asked = [str(name).removeprefix("book/") for name in names]
    if unknown := [name for name in asked if name not in known]:
        raise ConfigError(f"book_leave_out has {unknown[0]!r}; it takes these: {', '.join(known)}")
    return list(dict.fromkeys(page for name in asked for page in known[name]))


def _targets(page: str, source: str, site: str) -> Iterator[tuple[str, Target]]:
    def titled(title: str) -> str:
        return f"“{title.replace('$', '').strip()}” (full book)"

    heading, address = TITLE.search(source), f"{site}{page}.html"
    chapter = heading[1] if heading else page
    yield page, Target("page", titled(chapter), address)
    for label, title in SECTION.findall(source):
        yield label, Target("", titled(title or chapter), f"{address}#{nodes.make_id(label)}")
    for kind, title, label in BOX.findall(source):
        is_result = kind != "exercise"
        link = site + permanent("result", label) if is_result else f"{address}#{label}"
        yield label, Target("result" * is_result, titled(title or label), link)
    for label in EQUATION.findall(source):
        text = f"({label.removeprefix('eq-')}, full book)"
        yield label, Target("equation", text, site + permanent("equation", label))


class LeadElsewhere(SphinxPostTransform):
    """Make each reference to what was left out a plain link, which every format can show."""

    default_priority = 2  # after the index of results is filled in, and before any other resolver

    def run(self, **kwargs: Any) -> None:
        elsewhere = self.config.book_elsewhere
        for link in list(self.document.findall(addnodes.pending_xref)) if elsewhere else ():
            name = link["reftarget"]
            if link["reftype"] == "doc" or link.get("refdomain") == "doc":
                name = docname_join(link["refdoc"], name) if name not in elsewhere else name
            if link["reftype"] != "term" and (target := elsewhere.get(name)):
                own_words = link.get("refexplicit") and link["reftype"] != "numref"
                words = link[0].children if own_words else [nodes.Text(target.text)]
                link.replace_self(nodes.reference("", "", *words, refuri=target.address))


def _default_to_the_original(app: Sphinx, config: Config) -> None:
    """A fork's `repository.url` still names the book that it was forked from."""
    url = config.html_theme_options.get("repository_url", "")
    if config.book_leave_out and not config.book_full_site:
        config.book_full_site = locate(url, "", environ={}).site


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the settings."""
    app.setup_extension("bookbuild.address")
    app.add_config_value("book_leave_out", [], "env", list)
    app.add_config_value("book_full_site", "", "env", str)
    app.add_config_value("book_elsewhere", {}, "env", dict)
    app.connect("config-inited", _default_to_the_original, priority=99)
    app.connect("config-inited", leave_out, priority=950)  # once _toc.yml has been read
    app.add_post_transform(LeadElsewhere)
    return {"parallel_read_safe": True}

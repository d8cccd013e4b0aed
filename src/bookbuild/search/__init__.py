"""Write `search.html`, and the passages that its script looks through."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from bookbuild.checkout import NODE_MODULES
from bookbuild.citations.tex import as_text
from bookbuild.glossary.vocabulary import Place, entries, notation_tables, rows, vocabulary
from bookbuild.outline import chapter_number
from bookbuild.search.passages import Cutter, Passage, prose

# The files that the search page loads, and where they are in node_modules.
LIBRARIES = {
    "minisearch.js": "minisearch/dist/es/index.js",
    "minisearch.LICENSE": "minisearch/LICENSE.txt",
    "stemmer.js": "stemmer/index.js",
    "stemmer.LICENSE": "stemmer/license",
    "katex.js": "katex/dist/katex.min.js",
}
FONT_COMMAND = re.compile(r"\\(operatorname|mathrm|mathbf|mathcal|text)\b|\\,")


def _terms(env: BuildEnvironment, page: str, doctree: nodes.document) -> Iterator[Passage]:
    for terms, definition in entries(doctree):
        first, *others = names = [term.astext() for term in terms]
        place = vocabulary(env).terms.get(
            terms[0].rawsource.lower(), Place(page, terms[0]["ids"][0])
        )
        title = f"{first} ({', '.join(others)})" if others else first
        yield Passage("term", place.page, place.anchor, title, names, prose([definition]))


def _symbols(env: BuildEnvironment, page: str, doctree: nodes.document) -> Iterator[Passage]:
    listed = [row for table in notation_tables(doctree) for row in rows(table)]
    taken = {symbol for symbols, _ in listed for symbol in symbols}
    for symbols, row in listed:
        for symbol in symbols:
            place = vocabulary(env).symbols.get(symbol, Place(page, ""))
            names = [symbol, FONT_COMMAND.sub("", symbol), as_text(nodes.math("", symbol))]
            # R finds R(θ), unless it is a symbol itself.
            names += {re.split(r"[_^(]", name)[0] for name in names} - taken
            names = sorted(name for name in set(names) if name.strip())
            yield Passage(
                "symbol", place.page, place.anchor, rf"\({symbol}\)", names, prose([row[1]])
            )


class Index:
    """The passages of the pages written so far."""

    def __init__(self) -> None:
        self.passages: dict[str, list[Passage]] = {}

    def start(self, app: Sphinx) -> None:
        """Take over from Sphinx's own search, if this build writes HTML."""
        if isinstance(app.builder, StandaloneHTMLBuilder):
            app.builder.search = False
            app.connect("doctree-resolved", self.read, priority=940)
            app.connect("html-collect-pages", self.write)

    def read(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        """Collect a page's passages."""
        self.passages[page] = [
            *_terms(app.env, page, doctree),
            *_symbols(app.env, page, doctree),
            *Cutter(app.env, page, doctree).passages,
        ]

    def write(self, app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
        """Write the passages in reading order, with the libraries, and ask for the page."""
        env, folder = app.env, Path(app.outdir, "_static/search")
        folder.mkdir(parents=True, exist_ok=True)
        for name, source in LIBRARIES.items():
            shutil.copy(NODE_MODULES / source, folder / name)
        order = [page for page in env.collect_relations() if page in self.passages]
        index = {
            "pages": {
                page: {
                    "address": app.builder.get_target_uri(page),
                    "number": chapter_number(env, page),
                    "title": env.titles[page].astext(),
                }
                for page in order
            },
            "passages": [asdict(passage) for page in order for passage in self.passages[page]],
        }
        text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
        (folder / "passages.json").write_text(text, encoding="utf-8")
        yield "search", {"title": "Search"}, "search.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the index."""
    app.setup_extension("bookbuild.glossary")
    app.connect("builder-inited", Index().start)
    return {"parallel_read_safe": True}

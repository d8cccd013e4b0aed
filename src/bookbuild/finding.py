"""What helps a reader to reach the right page: descriptions, the sitemap and the 404 page."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.citations.tex import as_text

LONGEST_DESCRIPTION = 200  # characters; search engines show about this many


def describe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Describe a page by its opening sentences, or failing those by its title."""
    if doctree is None:
        return
    running = (p for p in doctree.findall(nodes.paragraph) if isinstance(p.parent, nodes.section))
    opening = next(map(as_text, running), "")
    text = opening or f"{as_text(app.env.titles[page])}, in {app.config.html_title}."
    text = textwrap.shorten(text, LONGEST_DESCRIPTION, placeholder="…", break_on_hyphens=False)
    last_stop = max(text.rfind(". "), text.rfind("? "))
    whole_sentences = text.endswith("…") and last_stop > LONGEST_DESCRIPTION // 2
    context["book_description"] = text[: last_stop + 1] if whole_sentences else text


def write_sitemap(app: Sphinx, error: Exception | None) -> None:
    """List the book's pages, by their canonical addresses."""
    if error or app.builder.format != "html":
        return
    sitemap = ElementTree.Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for page in app.env.collect_relations():
        address = ElementTree.SubElement(ElementTree.SubElement(sitemap, "url"), "loc")
        address.text = app.config.html_baseurl + app.builder.get_target_uri(page)
    file = Path(app.outdir, "sitemap.xml")
    ElementTree.ElementTree(sitemap).write(file, encoding="utf-8", xml_declaration=True)


def not_found(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Ask for the page that the host serves at every missing address, however deep."""
    base = urlsplit(app.config.html_baseurl).path
    yield "404", {"title": "Page not found", "book_base": base}, "404.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the three."""
    app.setup_extension("bookbuild.search")
    app.connect("html-page-context", describe)
    app.connect("html-collect-pages", not_found)
    app.connect("build-finished", write_sitemap)
    return {"parallel_read_safe": True}

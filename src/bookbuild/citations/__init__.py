"""Permanent names, citations and editions for the standard `prf:` directives."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from . import addresses, control, examples, index, links, results
from .edition import Edition, find_edition
from .work import Work, read_work


def _configure(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    config.book_work = work = read_work(root / "CITATION.cff")
    config.book_edition = edition = find_edition(root)
    config.project = config.html_title = work.title
    config.author = work.byline
    config.html_baseurl = config.book_site + edition.path


def setup(app: Sphinx) -> ExtensionMetadata:
    """Set `book_work` and `book_edition`, and make every result citable."""
    app.setup_extension("sphinx_proof")
    app.setup_extension("bookbuild.address")
    app.setup_extension("bookbuild.shorter")
    app.add_config_value("book_work", None, "html", Work)
    app.add_config_value("book_edition", None, "html", Edition)
    app.connect("config-inited", _configure, priority=101)

    app.add_domain(results.Catalog)
    app.add_transform(results.ReserveAnchors)
    app.add_post_transform(links.KeepLinkText)

    app.connect("env-updated", addresses.check_register)
    app.connect("html-collect-pages", addresses.notices)
    app.connect("build-finished", addresses.write_addresses)

    app.add_node(control.cite_control, html=(control.visit_control, None))
    app.connect("doctree-resolved", control.add_controls)
    app.connect("html-page-context", control.decorate_page)

    app.add_directive("result-index", index.ResultIndex)
    app.add_post_transform(index.FillIndex)
    app.add_directive("citation", examples.CitationExample)
    app.add_role("site", examples.SiteLink())
    app.add_post_transform(examples.FillExamples)
    return {"parallel_read_safe": False}

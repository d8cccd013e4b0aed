"""Lets the reader run code in the page, and keeps her work. See docs/live-code.md."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.live import bundles, exercises
from bookbuild.live.pages import Pages
from bookbuild.outputs import BUILDERS


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the outputs, and the steps that make a page live."""
    BUILDERS.update(coding=exercises.coding, sketch=exercises.sketch)
    app.connect("doctree-read", exercises.add_solutions, priority=400)
    pages = Pages()
    app.connect("builder-inited", bundles.write_on_arrival)
    # After the notebooks and slides, which are made from the same tree.
    app.connect("doctree-resolved", pages.mark, priority=940)
    app.connect("html-page-context", pages.link)
    app.connect("build-finished", pages.finish)
    return {"parallel_read_safe": True}

"""Lets the reader run code in the page, and keeps her work. See docs/live-code.md."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.live import exercises
from bookbuild.outputs import BUILDERS


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the outputs."""
    BUILDERS.update(coding=exercises.coding, sketch=exercises.sketch)
    app.connect("doctree-read", exercises.add_solutions, priority=400)
    return {"parallel_read_safe": True}

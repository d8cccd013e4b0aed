"""Make every build as strict as the first, and require alt text."""

import re
import shutil

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

logger = logging.getLogger(__name__)

IMG_WITHOUT_ALT = re.compile(r"""<img\b(?![^>]*\salt\s*=\s*["']?\s*[^"'\s>])""", re.IGNORECASE)


def forget_last_build(app: Sphinx, config: Config) -> None:
    """Start from nothing but the cache of cell outputs.

    Left to itself, Sphinx skips unchanged pages. It then forgets their warnings, misses their
    references to what another page has dropped, and leaves removed pages in the site.
    """
    for folder in (app.doctreedir, app.outdir):
        # Jupyter Book writes under _build. Any other folder may hold files that are not ours.
        if folder.parent.name == "_build" and folder.exists():
            shutil.rmtree(folder)
    app.outdir.mkdir(parents=True, exist_ok=True)


def place(node: nodes.Node) -> nodes.Node:
    """The node, or else the nearest one around it that knows its line in the source."""
    while not node.line and node.parent:
        node = node.parent
    return node


def require_alt_text(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Warn of each picture that a screen reader could not describe."""
    # Later handlers may count on the attribute, so that the build goes on to its other faults.
    images = [n for n in doctree.findall(nodes.image) if not n.setdefault("alt", "").strip()]
    tags = [n for n in doctree.findall(nodes.raw) if IMG_WITHOUT_ALT.search(n.astext())]
    for node in (*images, *tags):
        logger.warning(
            "this image has no alt text (show a plot with bookkit's figure(..., alt=...))",
            location=place(node),
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the checks."""
    app.connect("config-inited", forget_last_build, priority=0)
    app.connect("doctree-resolved", require_alt_text)
    return {"parallel_read_safe": True}

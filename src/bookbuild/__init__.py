"""The Sphinx extension that turns the chapters into the book. Each part is an extension itself."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

PARTS = (
    "strict",
    "address",
    "shorter",
    "solutions",
    "execution",
    "math",
    "outputs",
    "live",
    "citations",
    "notebooks",
    "figure_files",
    "slides",
    "latex",
    "theme",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Load every part."""
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
    return {"parallel_read_safe": False}

"""The one object that a cell shows, in the book and in Jupyter."""

from dataclasses import dataclass, field
from typing import Any

from bookkit.markdown import for_jupyter

MIME_TYPE = "application/vnd.bookkit+json"


@dataclass(frozen=True)
class Output:
    """The result of a cell, described once for the book's build and once for Jupyter.

    Attributes
    ----------
    content
        What the build turns into a part of the page. Its ``kind`` says which.
    bundles
        The MIME bundles that Jupyter shows, one below the other. A caption has its own, because
        Markdown is the only format whose math every notebook program draws.
    """

    content: dict[str, Any] = field(repr=False)
    bundles: list[dict[str, Any]] = field(repr=False)

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        first, *others = self.bundles
        for bundle in [{MIME_TYPE: self.content, **first}, *others]:
            # The metadata tells the build to pass over the formats meant for Jupyter.
            publish_display_data(bundle, metadata={"bookkit": True})  # type: ignore[no-untyped-call]


def markdown_bundle(text: str) -> dict[str, Any]:
    """Return the MIME bundle of some Markdown."""
    return {"text/markdown": for_jupyter(text), "text/plain": text}


def required(name: str, text: object) -> str:
    """Return text on one line, and refuse it if it is missing or blank."""
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"{name} must be text that is not blank, but it is {text!r}")
    return " ".join(text.split())

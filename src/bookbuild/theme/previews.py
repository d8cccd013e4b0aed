"""Mark the references whose targets scripts/previews.js shows in place."""

from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.citations.results import catalog


def mark_previewed(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Give a class to each reference to a result, an equation or a term."""
    if app.builder.format != "html":
        return
    results = {
        f"{app.builder.get_relative_uri(page, result.page)}#{name}"
        for name, result in catalog(app.env).results.items()
    }
    for link in doctree.findall(nodes.reference):
        address = link.get("refuri") or f"#{link.get('refid')}"
        is_ours = link.get("internal") or "refid" in link
        wanted = address in results or address.partition("#")[2].startswith(("equation-", "term-"))
        # In the index of results, a heading's target is already right below it.
        if is_ours and wanted and "statement-title" not in link.parent.parent["classes"]:
            link["classes"].append("previewed")

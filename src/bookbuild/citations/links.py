"""References to results in the author's own words."""

from typing import Any

from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode

from .results import catalog


class KeepLinkText(SphinxPostTransform):
    """Resolve {prf:ref}`the correlation <correlation>`.

    sphinx-proof would replace any text that contains the label with the result's number.
    """

    default_priority = 8  # before the domains are asked

    def run(self, **kwargs: Any) -> None:
        results = catalog(self.env).results
        for link in list(self.document.findall(addnodes.pending_xref)):
            worded = link.get("refdomain") == "prf" and link["refexplicit"]
            if worded and (result := results.get(link["reftarget"])):
                text = list(link[0].children)
                link.replace_self(
                    make_refnode(self.app.builder, link["refdoc"], result.page, result.name, text)
                )

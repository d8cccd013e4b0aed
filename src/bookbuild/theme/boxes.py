"""Results, proofs, exercises, hints and solutions as HTML.

Each is a box with a title. One with the class ``dropdown`` is a native ``<details>``.
"""

from collections import Counter
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import exercise_enumerable_node, exercise_node, solution_node
from sphinx_proof.nodes import NODE_TYPES, proof_node, unenumerable_node

from bookbuild import outline

RESULTS = (*NODE_TYPES.values(), unenumerable_node)
STATEMENTS = (*RESULTS, exercise_enumerable_node, exercise_node)


def is_folded(box: nodes.Element) -> bool:
    """Tell whether the box starts closed."""
    return "dropdown" in box["classes"]


def open_box(writer: HTML5Translator, box: nodes.Element) -> None:
    """Write the box's opening tag."""
    if isinstance(box, RESULTS):
        box["classes"] = [name for name in box["classes"] if name != "proof"]
    kind = "statement" if isinstance(box, STATEMENTS) else "admonition"
    writer.body.append(writer.starttag(box, "details" if is_folded(box) else "div", CLASS=kind))


def close_box(writer: HTML5Translator, box: nodes.Element) -> None:
    """Write the box's closing tag."""
    writer.body.append("</details>\n" if is_folded(box) else "</div>\n")


def open_title(writer: HTML5Translator, box: nodes.Element) -> None:
    """Begin the box's title, with its kind and number if it has them: "Theorem 5.3"."""
    kind = "statement" if isinstance(box, STATEMENTS) else "admonition"
    writer.body.append(f'<{"summary" if is_folded(box) else "p"} class="{kind}-title">')
    if isinstance(box, (*RESULTS, exercise_enumerable_node)):
        page, counter = writer.builder.current_docname, box.get("countertype", "exercise")
        number = outline.number(writer.builder.env, page, counter, box)
        label = f"{box.get('realtype', 'exercise').title()} {number}".strip()
        writer.body.append(f'<span class="caption-number">{label}</span>')


def close_title(writer: HTML5Translator, box: nodes.Element) -> None:
    """End the box's title. A summary is a button, so it cannot hold a link."""
    if isinstance(box, STATEMENTS) and not is_folded(box):
        writer.add_permalink_ref(box, f"Link to this {box.get('realtype', 'exercise')}")
    writer.body.append("</summary>\n" if is_folded(box) else "</p>\n")


class NameProofsAndSolutions(SphinxPostTransform):
    """Give each proof a title, and each proof and solution an anchor named for its subject.

    sphinx-proof calls every proof ``proof``. sphinx-exercise calls a solution by a serial number,
    which changes when anything is added above it.
    """

    default_priority = 800
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        """Walk the page in order, since a proof belongs to the last statement before it."""
        self.uses: Counter[str] = Counter()
        subject = "page"
        for node in self.document.findall(nodes.Element):
            if isinstance(node, STATEMENTS):
                subject = node["ids"][0]
            elif isinstance(node, solution_node) and not self.has_own_label(node):
                node["ids"] = [self.unique(f"{node['target_label']}-solution")]
            elif isinstance(node.parent, proof_node) and isinstance(node, nodes.admonition):
                node["ids"] = [self.unique(f"{subject}-proof")]
                lead = next(node.findall(nodes.Text))
                lead.parent.replace(lead, nodes.Text(lead.removeprefix("Proof.").lstrip()))
                node.insert(0, nodes.title("", "Proof"))

    def unique(self, anchor: str) -> str:
        """Return the anchor, with a number if it has been used on this page."""
        self.uses[anchor] += 1
        return anchor if self.uses[anchor] == 1 else f"{anchor}-{self.uses[anchor]}"

    @staticmethod
    def has_own_label(solution: nodes.Element) -> bool:
        """Tell whether the author labeled the solution."""
        return bool(
            solution["label"] != f"{solution['docname']}-solution-{solution['serial_number']}"
        )


def register(app: Sphinx) -> None:
    """Replace the HTML that sphinx-proof and sphinx-exercise write for the boxes."""
    app.setup_extension("sphinx_proof")
    app.setup_extension("sphinx_exercise")
    for box in (*STATEMENTS, solution_node):
        app.add_node(box, override=True, html=(open_box, close_box))
    app.add_post_transform(NameProofsAndSolutions)

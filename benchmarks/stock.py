"""Lets stock Jupyter Book show the outputs of the chapters, with no live code."""

from sphinx.application import Sphinx

from bookbuild.live import exercises
from bookbuild.outputs import BUILDERS


def setup(app: Sphinx) -> None:
    for part in ("solutions", "execution", "outputs", "outputs.questions"):
        app.setup_extension(f"bookbuild.{part}")
    BUILDERS.update(coding=exercises.coding, sketch=exercises.sketch)
    app.connect("doctree-read", exercises.add_solutions, priority=400)

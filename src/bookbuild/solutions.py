"""Honor `hide_solutions`, by taking each solution out once its page is whole.

sphinx-exercise would drop only the directive, which fails on `solution-start`, whose content
follows it. Here a solution's cells still run, so that the rest of its page is the same.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import solution_node

from bookbuild.shorter import is_whole


def take_over(app: Sphinx, config: Config) -> None:
    """Move the setting to `book_hides_solutions`, where other parts read it."""
    config.book_hides_solutions = config.hide_solutions and not is_whole()
    config.hide_solutions = False


def remove_solutions(app: Sphinx, doctree: nodes.document) -> None:
    """Take the solutions out of a page, for every format."""
    if app.config.book_hides_solutions:
        for solution in list(doctree.findall(solution_node)):
            solution.parent.remove(solution)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the setting."""
    app.setup_extension("sphinx_exercise")
    app.add_config_value("book_hides_solutions", False, "env", bool)
    app.connect("config-inited", take_over, priority=100)
    app.connect("doctree-read", remove_solutions, priority=900)
    return {"parallel_read_safe": True}

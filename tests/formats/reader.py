"""Run a notebook as a reader would, who has installed the `notebooks` extra and gone offline."""

from importlib.metadata import distribution, packages_distributions

import nbformat
from nbclient import NotebookClient
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CONFINE = """\
def confine(absent):
    import os, sys
    from importlib.machinery import PathFinder

    class Installed(PathFinder):
        @classmethod
        def find_spec(cls, name, path=None, target=None):
            return None if name in absent else super().find_spec(name, path, target)

    def refuse_network(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            raise OSError("the reader is offline")

    # On a busy machine a progress bar would appear, on stderr.
    os.environ["TQDM_DISABLE"] = "1"
    sys.addaudithook(refuse_network)
    sys.meta_path[sys.meta_path.index(PathFinder)] = Installed

confine({absent!r})
"""


def installed_with(requirement):
    """The names of the distributions that a requirement brings."""
    seen, waiting = set(), [Requirement(requirement)]
    while waiting:
        wanted = waiting.pop()
        for key in {(canonicalize_name(wanted.name), e) for e in ("", *wanted.extras)} - seen:
            seen.add(key)
            needs = map(Requirement, distribution(wanted.name).requires or [])
            waiting += [n for n in needs if not n.marker or n.marker.evaluate({"extra": key[1]})]
    return {name for name, _ in seen}


def run(notebook, folder):
    """Run the notebook in ``folder`` and return its outputs. A cell that raises stops it."""
    present = installed_with("models-loss-estimation[notebooks]")
    absent = [
        module
        for module, owners in packages_distributions().items()
        if present.isdisjoint(map(canonicalize_name, owners))
    ]
    confined = nbformat.from_dict(notebook)
    confined.cells = [nbformat.v4.new_code_cell(CONFINE.format(absent=absent)), *confined.cells]
    cells = NotebookClient(confined, timeout=600).execute(cwd=str(folder)).cells
    return [output for cell in cells for output in cell.get("outputs", [])]

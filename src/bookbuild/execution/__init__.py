"""Run the chapters side by side, each only when its outputs could have changed.

MyST-NB can fill in ``{eval}`` only from a live kernel, one chapter after another and with no
cache. Here the chapters run in the background while Sphinx reads those that have finished.
"""

import importlib
import os
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import cast

import myst_nb.sphinx_
from markdown_it.renderer import RendererHTML
from myst_nb.core.config import NbParserConfig
from myst_nb.core.loggers import LoggerType
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from bookbuild.checkout import SOURCE
from bookbuild.execution.cache import Entry, fingerprint
from bookbuild.execution.kernel import Run, run_steps
from bookbuild.execution.replay import Eval, Replay
from bookbuild.execution.steps import Step, find_steps

logger = logging.getLogger(__name__)

# A container, such as Binder's with its 2 GB of memory, reports all the cores of its host.
MOST_KERNELS = 4


def read_steps(page: Path, config: MdParserConfig) -> list[Step]:
    """The steps of a Markdown page: none, if it is not a notebook."""
    text = page.read_text(encoding="utf-8-sig")
    if not is_myst_markdown_notebook(text):
        return []
    notebook = read_myst_markdown_notebook(text, config, add_source_map=True, path=page)
    return find_steps(notebook, text, create_md_parser(config, RendererHTML))


class Chapters:
    """The runs of one build."""

    def __init__(self, app: Sphinx) -> None:
        self.root = Path(app.srcdir)
        self.cache = Path(app.outdir).parent / "executed"
        self.inputs = fingerprint(self.root)
        self.timeout = app.config.nb_execution_timeout
        self.pool = ThreadPool(min(MOST_KERNELS, os.cpu_count() or 1))
        self.runs: dict[Path, tuple[list[Step], Callable[[], Run]]] = {}

    def start(self, page: Path, steps: list[Step]) -> None:
        """Find the page's outputs in the cache, or else queue its run."""
        name = page.relative_to(self.root)
        entry = Entry(self.cache / name.with_suffix(".json"), steps, self.inputs, self.root)
        outputs = entry.load() if steps else []
        if outputs is not None:
            self.runs[page] = steps, partial(Run, outputs)
            return
        logger.info("running %s", name.as_posix())
        # On its first import Matplotlib indexes the fonts, and may say so on a cell's stderr.
        importlib.import_module("matplotlib.font_manager")
        self.runs[page] = steps, self.pool.apply_async(self._run, (page, steps, entry)).get

    def _run(self, page: Path, steps: list[Step], entry: Entry) -> Run:
        began = time.time()
        run = run_steps(steps, page.parent, self.timeout)
        # Nothing that is kept depends on the styles, and the fingerprint has the rest of src/.
        opened = [
            f for f in run.opened if not (f.is_relative_to(SOURCE) or "__pycache__" in f.parts)
        ]
        edited = any(file.is_file() and file.stat().st_mtime > began for file in opened)
        if not (run.faults or edited) and fingerprint(self.root) == self.inputs:
            entry.save(run.outputs, opened)
        return run

    def replay(
        self,
        notebook: NotebookNode,
        source: str,
        config: NbParserConfig,
        log: LoggerType,
        *_: object,
    ) -> Replay:
        """Wait for a page's run, and report its faults. Stands in for ``create_client``."""
        page = Path(source)
        if page not in self.runs:
            raise ExtensionError(f"{page}: write chapters in MyST Markdown, as .md files")
        steps, wait = self.runs.pop(page)
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        if cells != [step.code for step in steps if not step.is_expression]:
            raise ExtensionError(f"{page} was edited during the build. Build again.")
        run = wait()
        for step, fault in run.faults:
            logger.warning("%s", fault, location=f"{page}:{step.line}")
        return Replay(notebook, page, config, log, steps, run)


def start_chapters(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Start the runs, in the order in which Sphinx will read the pages."""
    own = Path(app.srcdir, "src").resolve()
    if (own / "bookbuild").exists() and own != SOURCE:
        raise ExtensionError(
            f"This environment runs the code in {SOURCE}, not in {own}. "
            "If the checkout was copied or moved, delete its .venv and build again."
        )
    chapters = Chapters(app)
    config = cast(myst_nb.sphinx_.SphinxEnvType, env).myst_config
    for page in (Path(env.doc2path(docname)) for docname in docnames):
        if page.suffix == ".md":
            chapters.start(page, read_steps(page, config))
    chapters.pool.close()
    # MyST-NB has no setting for a client of one's own.
    myst_nb.sphinx_.create_client = chapters.replay  # type: ignore[attr-defined, assignment]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Take execution over from MyST-NB."""
    app.setup_extension("myst_nb")
    app.add_role("eval", Eval(), override=True)
    app.connect("env-before-read-docs", start_chapters)
    return {"parallel_read_safe": False}

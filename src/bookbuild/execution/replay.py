"""Give MyST-NB the outputs of a finished run, where it would otherwise ask a live kernel."""

from bisect import bisect_right
from collections import defaultdict
from pathlib import Path

from docutils import nodes
from myst_nb.core.config import NbParserConfig
from myst_nb.core.execute.base import NotebookClientBase
from myst_nb.core.loggers import LoggerType
from myst_nb.ext.eval import EvalRoleAny
from nbformat import NotebookNode

from bookbuild.execution.kernel import Run
from bookbuild.execution.steps import Step


class Replay(NotebookClientBase):
    """A notebook client that answers from a run."""

    def __init__(
        self,
        notebook: NotebookNode,
        path: Path,
        config: NbParserConfig,
        logger: LoggerType,
        steps: list[Step],
        run: Run,
    ) -> None:
        super().__init__(notebook, path, config, logger)
        notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
        self.has_failed = bool(run.faults)
        self.values: dict[tuple[int, str], list[list[NotebookNode]]] = defaultdict(list)
        self.line = 0  # of the role being rendered, if any
        for step, outputs in zip(steps, run.outputs, strict=False):
            if not step.is_expression:
                notebook.cells[step.cell].outputs = outputs
            elif outputs:
                self.values[step.cell, step.code].append(outputs)

    def eval_variable(self, name: str) -> list[NotebookNode]:
        """The value that the expression had at its place among the code cells."""
        cell = bisect_right(self.notebook.metadata["source_map"], self.line - 1) - 1
        if values := self.values.get((cell, name)):
            return values.pop(0) if len(values) > 1 else values[0]
        if self.has_failed:  # the cause has been reported once already
            return [NotebookNode(data={"text/plain": "?"})]
        raise LookupError(f"`{name}` was not run. Write it as an {{eval}} role in the page itself")


class Eval(EvalRoleAny):
    """The ``{eval}`` role, which tells the replay where in the page it stands."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Render the expression's value."""
        if "nb_renderer" not in self.document:  # MyST-NB will say that the page is no notebook
            return super().run()
        replay = self.document["nb_renderer"].renderer.nb_client
        if Path(self.source) == replay.path:  # and not in an included file
            replay.line = self.line
        rendered = super().run()
        replay.line = 0
        return rendered

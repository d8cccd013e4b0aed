"""Run a chapter's steps in a new Jupyter kernel."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from bookbuild.execution.steps import Step

# The same numbers on every run, whatever the number of cores and the caller's own settings,
# with no progress bars and no outputs that only Jupyter would show.
KERNEL_ENVIRONMENT = {
    "BOOKKIT_BUILD": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONWARNINGS": "",
    "TQDM_DISABLE": "1",
}
WATCH = str(Path(__file__).with_name("watch.py"))
START = f"__import__('runpy').run_path({WATCH!r}, run_name='__main__');"
TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass
class Run:
    """The outputs of each step that was reached, what went wrong at which, and the files opened."""

    outputs: list[list[NotebookNode]] = field(default_factory=list)
    faults: list[tuple[Step, str]] = field(default_factory=list)
    opened: set[Path] = field(default_factory=set)


def run_steps(steps: list[Step], folder: Path, timeout: int) -> Run:
    """Run the steps in ``folder``, up to the first cell that raises or outlasts ``timeout``."""
    with TemporaryDirectory() as scratch:
        listing = Path(scratch, "opened")
        run = _run(steps, folder, timeout, {**KERNEL_ENVIRONMENT, "BOOK_OPENED": str(listing)})
        run.opened = {Path(json.loads(line)) for line in listing.read_bytes().splitlines()}
    return run


def _run(steps: list[Step], folder: Path, timeout: int, environment: dict[str, str]) -> Run:
    cells = [v4.new_code_cell(step.code, metadata={"tags": list(step.tags)}) for step in steps]
    client = NotebookClient(
        v4.new_notebook(cells=cells),
        kernel_name="python3",
        timeout=timeout,
        coalesce_streams=True,
        record_timing=False,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR", f"--IPKernelApp.exec_lines={START}"],
    )
    run = Run()
    with client.setup_kernel(cwd=str(folder), env=os.environ | environment):
        for index, (step, cell) in enumerate(zip(steps, cells, strict=True)):
            what = f"the expression `{step.code}`" if step.is_expression else "this cell"
            try:
                client.execute_cell(cell, index)
            except CellExecutionError as error:
                trace = TERMINAL_COLOR.sub("", "\n".join(cell.outputs[-1].get("traceback", ())))
                run.faults.append((step, f"{what} raised {error.ename}: {error.evalue}\n{trace}"))
                if not step.is_expression:
                    break
                cell.outputs = []
            except (CellTimeoutError, DeadKernelError) as error:
                run.faults.append((step, f"{what} did not finish: {error}"))
                break
            else:
                run.faults += [(step, f"{what} {fault}") for fault in _faults(step, cell.outputs)]
            run.outputs.append(cell.outputs)
    return run


def _faults(step: Step, outputs: list[NotebookNode]) -> list[str]:
    faults = [
        f"warned or wrote to stderr:\n{output.text}"
        for output in outputs
        if output.get("name") == "stderr"
    ]
    if step.is_expression and not any("data" in output for output in outputs):
        faults.append("has no value")
    return faults

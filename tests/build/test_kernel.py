"""How a run ends when a cell does not."""

import pytest

from bookbuild.execution.kernel import run_steps
from bookbuild.execution.steps import Step


@pytest.mark.parametrize(
    ("code", "timeout"), [("import os; os._exit(1)", 60), ("import time; time.sleep(600)", 1)]
)
def test_a_dead_or_endless_cell_ends_the_run(tmp_path, code, timeout):
    steps = [Step(code, 0, 1), Step("1", 1, 5)]
    run = run_steps(steps, tmp_path, timeout)
    [(step, fault)] = run.faults
    assert step == steps[0]
    assert "did not finish" in fault
    assert run.outputs == []


def test_a_cell_may_show_an_error_if_it_is_tagged(tmp_path):
    run = run_steps(
        [Step("1 / 0", 0, 1, tags=("raises-exception",)), Step("2", 1, 5)], tmp_path, 60
    )
    assert run.faults == []
    assert run.outputs[0][0].ename == "ZeroDivisionError"
    assert run.outputs[1][0].data == {"text/plain": "2"}


def test_the_callers_settings_cannot_hide_a_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONWARNINGS", "ignore")
    run = run_steps([Step("import warnings; warnings.warn('careful')", 0, 1)], tmp_path, 60)
    [(_, fault)] = run.faults
    assert "careful" in fault

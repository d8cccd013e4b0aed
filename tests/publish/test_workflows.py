import re
import subprocess

import pytest
import yaml
from support import ROOT
from support.tools import require

WORKFLOWS = sorted(ROOT.glob(".github/workflows/*.yml"))
MAY_WRITE = {
    "deploy": {"id-token", "pages"},
    "build": {"contents"},
    "rebuild": {"contents", "id-token", "pages"},
    "freeze": {"contents"},
    "publish": {"actions"},
}


def test_workflows_pass_actionlint():
    require("actionlint", source="actionlint, from conda-forge or Homebrew")
    done = subprocess.run(["actionlint", *WORKFLOWS], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.stem)
def test_jobs_write_only_what_they_must_and_run_real_targets(path):
    workflow = yaml.safe_load(path.read_text())
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert workflow["permissions"] == {}
    for name, job in workflow["jobs"].items():
        writes = {scope for scope, level in job["permissions"].items() if level == "write"}
        assert writes == MAY_WRITE.get(name, set())
        for command in (step.get("run", "") for step in job.get("steps", ())):
            assert "${{" not in command
            assert set(re.findall(r"make (\S+)", command)) <= set(targets)

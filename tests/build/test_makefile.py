"""make says plainly which tool is missing or too old, before it installs anything."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT

MAKE = shutil.which("make")
OLD_PYTHON = f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 10, 9); $2"'
OLD_NODE = (
    f'exec "{shutil.which("node")}" -e '
    "\"Object.defineProperty(process.versions, 'node', {value: '16.20.2'}); $2\""
)

pytestmark = pytest.mark.skipif(not MAKE, reason="make is not installed")


@pytest.mark.parametrize("target", ["book", "test"])
@pytest.mark.parametrize(
    ("tool", "stand_in", "message"),
    [
        ("python3", None, "Python 3.11 or later is needed"),
        ("python3", OLD_PYTHON, "Python 3.11 or later is needed"),
        ("node", None, "Node 18 or later is needed"),
        ("node", OLD_NODE, "Node 18 or later is needed"),
        ("npm", None, "npm is needed"),
    ],
    ids=["no Python", "old Python", "no Node", "old Node", "no npm"],
)
def test_a_missing_or_old_tool_is_named(tmp_path, target, tool, stand_in, message):
    tools = tmp_path / "bin"
    tools.mkdir()
    for name, script in ({"python3": ":", "node": ":", "npm": ":"} | {tool: stand_in}).items():
        if script:
            (tools / name).write_text(f"#!/bin/sh\n{script}\n")
            (tools / name).chmod(0o755)
    done = subprocess.run(
        [MAKE, "-f", ROOT / "Makefile", target],
        cwd=tmp_path,
        env={"PATH": str(tools)},
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert message in done.stderr
    assert done.stdout == ""

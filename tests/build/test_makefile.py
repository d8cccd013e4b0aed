"""make names a missing tool, and trusts no environment that is half made or from elsewhere."""

import os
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


def set_up(folder, npm="mkdir -p node_modules"):
    """Run `make set-up` with this script for npm, where uv is already installed."""
    (folder / ".tools").mkdir(exist_ok=True)
    (folder / ".tools/.installed").touch()
    (folder / "npm").write_text(f"#!/bin/sh\n{npm}\n")
    (folder / "npm").chmod(0o755)
    env = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    command = [MAKE, "-f", ROOT / "Makefile", f"PYTHON={sys.executable}", "set-up"]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_an_install_that_was_cut_short_is_done_again(tmp_path):
    (tmp_path / "package-lock.json").touch()
    assert set_up(tmp_path, npm="mkdir node_modules; kill -9 $$").returncode != 0
    assert "npm ci" in set_up(tmp_path).stdout
    assert "npm ci" not in set_up(tmp_path).stdout


def test_a_copied_checkout_gives_up_its_environment(tmp_path):
    (first := tmp_path / "it's here").mkdir()
    (first / "package-lock.json").touch()
    set_up(first)
    (first / ".venv").mkdir()
    copy = shutil.copytree(first, tmp_path / "copy")
    assert set_up(first).returncode == set_up(copy).returncode == 0
    assert (first / ".venv").exists()
    assert not (copy / ".venv").exists()


def test_the_build_refuses_to_run_another_checkouts_code(tiny_book):
    book = tiny_book({})
    book.write("src/bookbuild/__init__.py", "")
    built = book.build()
    assert built.status != 0
    assert "delete its .venv" in built.log

"""Installed outside the checkout, the package loads its data and fits with no network."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT

USE = """
import sys

def refuse_network(event, arguments):
    if event.startswith("socket."):
        raise RuntimeError(f"The package used the network: {event}")

sys.addaudithook(refuse_network)
sys.path.insert(0, sys.argv[1])
from estimation import Absolute, __file__, datasets, fit_constant, fit_linear

assert __file__.startswith(sys.argv[1]), __file__
assert not {"scipy", "matplotlib", "bookkit"} & set(sys.modules)
tips = datasets.tips()
line = fit_linear(tips["total_bill"], tips["pct_tip"], Absolute())
print(f"{fit_constant(tips['pct_tip']).theta:.6f} {line.average_loss:.6f}")
print(len(datasets.dugongs()), len(datasets.anscombe()))
"""


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def pip(*arguments, cwd):
    """Run pip with no index. It builds with this environment's hatchling."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    run(sys.executable, "-m", "pip", *arguments, *offline, cwd=cwd)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the package as it stands, less whatever git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "src", folder / "src")
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        run(*git, *command, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_install(source, repository, tmp_path):
    requirement, target = f"git+{repository.as_uri()}", tmp_path / "packages"
    if source == "wheel":
        pip("wheel", repository, cwd=tmp_path)
        [requirement] = tmp_path.glob("*.whl")
    pip("install", requirement, "--target", target, "--no-compile", cwd=tmp_path)
    output = run(sys.executable, "-c", USE, target, cwd=tmp_path)
    assert output.split() == ["16.080258", "3.771110", "27", "44"]
    assert (target / "estimation/data/dugongs.LICENSE").exists()

"""The launch links, and the branch that they open, in a bare repository that stands for GitHub."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from support import ROOT

from bookbuild.citations.manifest import Manifest


def git(folder, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=folder, encoding="utf-8").strip()


def test_a_chapter_links_to_each_launcher_with_binder_first(course):
    links = [a["href"] for a in course.page("course").select(".chapter-links a")]
    binder, colab, hub, notebook, lab = links[:5]
    path = "notebooks/course.ipynb"
    assert binder == (
        "https://mybinder.org/v2/gh/ada/loss/notebooks?urlpath=lab%2Ftree%2Fnotebooks%2Fcourse.ipynb"
    )
    assert colab == f"https://colab.research.google.com/github/ada/loss/blob/notebooks/{path}"
    assert hub.startswith("https://hub.example.edu/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(hub).query) == {
        "repo": ["https://github.com/ada/loss"],
        "branch": ["notebooks"],
        "targetPath": ["loss"],
        "urlpath": [f"lab/tree/loss/{path}"],
    }
    assert (notebook, lab) == (f"../{path}", "../labs/course.ipynb")


@pytest.fixture
def site(course, tmp_path):
    for folder in ("notebooks", "labs"):
        shutil.copytree(course.html / folder, tmp_path / "site" / folder)
    Manifest.read(course.html).write(tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def bare(tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "loss.git")
    return tmp_path / "loss.git"


def publish(site, bare):
    environment = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"} | {
        "UV": os.environ.get("UV", str(ROOT / ".tools/bin/uv")),
        "GITHUB_REPOSITORY": "ada/loss",
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{bare.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/ada/loss",
    }
    command = [sys.executable, "-m", "bookbuild.notebooks.branch", site]
    return subprocess.check_output(command, cwd=ROOT, env=environment, encoding="utf-8")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="a download has no commit to publish")
def test_the_branch_follows_the_site_and_only_grows(site, bare):
    assert "Pushed" in publish(site, bare)
    assert git(bare, "ls-tree", "-r", "--name-only", "notebooks").split() == [
        *(".binder/requirements.txt", ".binder/runtime.txt", "README.md"),
        *("labs/course.ipynb", "notebooks/course.ipynb"),
    ]
    requirements = git(bare, "show", "notebooks:.binder/requirements.txt")
    commit = git(ROOT, "rev-parse", "HEAD")
    assert requirements.endswith(f"estimation @ git+https://github.com/ada/loss@{commit}")
    assert "\nmatplotlib==" in requirements
    assert "sphinx" not in requirements
    first = git(bare, "rev-parse", "notebooks")
    assert "up to date" in publish(site, bare)

    (site / "labs/course.ipynb").rename(site / "labs/renamed.ipynb")
    publish(site, bare)
    assert git(bare, "rev-parse", "notebooks~1") == first
    assert git(bare, "ls-tree", "--name-only", "notebooks:labs") == "renamed.ipynb"

    newest = git(bare, "rev-parse", "notebooks")
    replace(Manifest.read(site), release="book/2").write(site)
    publish(site, bare)
    assert git(bare, "branch", "--format=%(refname:short)").split() == [
        "notebooks",
        "notebooks-book-2",
    ]
    assert git(bare, "rev-parse", "notebooks") == newest

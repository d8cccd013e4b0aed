"""Binder's steps, without Docker: the published branch, a base environment, pip, JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from support import ROOT
from support.toc import CHAPTERS

UV = ROOT / ".tools/bin/uv"


@dataclass(frozen=True)
class Launch:
    """What a page's launch link asks of Binder."""

    repository: str
    ref: str
    path: str


def launch_of(site, chapter):
    page = BeautifulSoup((site / f"{chapter}.html").read_text(encoding="utf-8"), "html.parser")
    link = urlsplit(page.select_one("a[href^='https://mybinder.org/v2/gh/']")["href"])
    owner, name, ref = link.path.removeprefix("/v2/gh/").split("/")
    return Launch(f"{owner}/{name}", unquote(ref), *parse_qs(link.query)["urlpath"])


@pytest.fixture
def launch(site, chapter):
    return launch_of(site, chapter)


@dataclass(frozen=True)
class World:
    """A folder in which the book's address on GitHub leads to a bare repository."""

    folder: Path
    origin: str
    env: dict

    def run(self, *command, cwd=".", **more):
        arguments = {"cwd": self.folder / cwd, "env": self.env | more, "encoding": "utf-8"}
        return subprocess.check_output(command, **arguments)

    def install(self, name, group):
        """Make an environment with pip, a group of uv.lock, and nothing of the book's."""
        place = self.folder / name
        sync = (UV, "sync", "--frozen", "--python", sys.executable, "--only-group", group)
        self.run(*sync, cwd=ROOT, UV_PROJECT_ENVIRONMENT=str(place))
        self.run(place / "bin/python", "-m", "ensurepip")
        return {"KERNEL_PYTHON_PREFIX": str(place), "PATH": f"{place}/bin:{self.env['PATH']}"}


@pytest.fixture(scope="session")
def world(site, tmp_path_factory):
    """The last commit, and the built site's notebooks published beside it."""
    folder, repository = tmp_path_factory.mktemp("binder"), launch_of(site, CHAPTERS[0]).repository
    ours = ("GITHUB_", "BOOK_", "JUPYTER", "PYTHON", "VIRTUAL_ENV", "MAKE")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # Keep the settings of whoever runs the check out of it.
    env |= {
        name: str(folder / name)
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    }
    env |= {
        "TQDM_DISABLE": "1",  # On a busy machine a progress bar would appear, on stderr.
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{folder.as_uri()}/origin.git.insteadOf",
        "GIT_CONFIG_VALUE_0": f"https://github.com/{repository}",
    }
    world = World(folder, env["GIT_CONFIG_VALUE_0"], env)
    world.run("git", "clone", "--quiet", "--bare", ROOT, "origin.git")
    world.run("git", "update-ref", "refs/heads/main", "HEAD", cwd="origin.git")
    publish = (sys.executable, "-m", "bookbuild.notebooks.branch", site.resolve())
    world.run(*publish, cwd=ROOT, UV=str(UV), GITHUB_REPOSITORY=repository)
    return world


@pytest.fixture(scope="session")
def image(site, world):
    """The folder that a launch link opens, and the environment that Binder would make for it."""
    branch = launch_of(site, CHAPTERS[0]).ref
    world.run("git", "clone", "--quiet", "--branch", branch, world.origin, "home")
    base = world.install("base", "binder")
    pip = ("python", "-m", "pip", "install", "--requirement", ".binder/requirements.txt")
    world.run(*pip, cwd="home", **base)
    return world.folder / "home", world.env | base


@pytest.fixture(scope="session")
def lab(image, tmp_path_factory):
    """The address and token of JupyterLab, running in the image on loopback."""
    home, env = image
    token = secrets.token_hex()
    command = [
        *("jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly", "--expose-app-in-browser"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    runtime = tmp_path_factory.mktemp("runtime")
    env = env | {"JUPYTER_TOKEN": token, "JUPYTER_RUNTIME_DIR": str(runtime)}
    with subprocess.Popen(command, cwd=home, env=env) as server:
        try:
            record, deadline = runtime / f"jpserver-{server.pid}.json", time.monotonic() + 120
            while not record.exists() or not record.stat().st_size:
                assert server.poll() is None, "JupyterLab stopped"
                assert time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.2)
            yield json.loads(record.read_text(encoding="utf-8"))["url"], token
        finally:
            server.terminate()

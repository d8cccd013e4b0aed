"""Binder's steps, without Docker: a clone, a base environment, postBuild, then JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from support import ROOT
from support.toc import CHAPTERS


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


@pytest.fixture(scope="session")
def image(site, tmp_path_factory):
    """The folder of a clone of the last commit, after postBuild, and the environment to use it."""
    folder = tmp_path_factory.mktemp("binder")
    home, base = folder / "home", folder / "base"
    ours = ("GITHUB_", "BOOK_", "JUPYTER", "PYTHON", "VIRTUAL_ENV", "MAKE")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env |= {"KERNEL_PYTHON_PREFIX": str(base), "PATH": f"{base}/bin:{env['PATH']}"}

    def run(*command, **more):
        subprocess.run(command, cwd=home, env=env | more, check=True)

    home.mkdir()
    run("git", "clone", "--quiet", ROOT, ".")
    origin = f"https://github.com/{launch_of(site, CHAPTERS[0]).repository}"
    run("git", "remote", "set-url", "origin", origin)
    # Binder's image starts with JupyterLab, and nothing of the book's.
    sync = (ROOT / ".tools/bin/uv", "sync", "--locked", "--python", sys.executable)
    run(*sync, "--only-group", "binder", UV_PROJECT_ENVIRONMENT=str(base))
    run(".binder/postBuild")
    # Keep the settings of whoever runs the check out of it.
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    return home, env | {name: str(folder / name) for name in private}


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

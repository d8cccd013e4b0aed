"""Push a built site's notebooks and labs to their branch: `make notebook-branch`.

The branch shares no history with the book's. It only ever grows, as nbgitpuller requires.
"""

import argparse
import os
import shutil
import subprocess
import sys
from base64 import b64encode
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bookbuild.citations.manifest import FILE, Manifest
from bookbuild.notebooks.launchers import branch_of

README = """\
# Notebooks and labs of {title}

These files are made from the chapters of [the book]({site}), at commit {commit}.
An edit to this branch is lost at the next update.
"""
AUTHOR = {"NAME": "github-actions[bot]", "EMAIL": "github-actions[bot]@users.noreply.github.com"}
EXPORT = "export --frozen --no-default-groups --extra notebooks --no-emit-workspace --no-hashes"


def publish(site: Path, source: Path, remote: str) -> str:
    """Make the branch hold what `site` has, with the package and versions of `source`."""
    manifest = Manifest.read(site)
    branch = branch_of(manifest.release)
    commit = _run(source, "git", "rev-parse", "HEAD").strip()
    locked = _run(source, os.environ.get("UV", "uv"), *EXPORT.split(), "--no-header")
    with TemporaryDirectory() as scratch:
        tree = Path(scratch)
        git = partial(_run, tree, "git")
        git("init", "--quiet")
        if git("ls-remote", remote, f"refs/heads/{branch}"):
            git("fetch", "--quiet", "--depth=1", remote, f"refs/heads/{branch}")
            git("reset", "--quiet", "FETCH_HEAD")
        for folder in ("notebooks", "labs"):
            if (site / folder).exists():
                shutil.copytree(site / folder, tree / folder)
        (tree / ".binder").mkdir()
        shutil.copy(source / ".binder/runtime.txt", tree / ".binder")
        texts = {
            ".binder/requirements.txt": f"{locked}models-loss-estimation @ git+{remote}@{commit}\n",
            "README.md": README.format(title=manifest.title, site=manifest.site, commit=commit),
        }
        for name, text in texts.items():
            (tree / name).write_text(text, encoding="utf-8")
        git("add", "--all", "--force")
        if not git("status", "--porcelain"):
            return f"The branch {branch} is up to date."
        git("commit", "--quiet", "--no-gpg-sign", f"--message=Make the notebooks of {commit}")
        git("push", "--quiet", remote, f"HEAD:refs/heads/{branch}")
    return f"Pushed the notebooks and labs to the branch {branch}."


def _run(folder: Path, *command: str) -> str:
    environment = os.environ | {
        f"GIT_{who}_{field}": value
        for who in ("AUTHOR", "COMMITTER")
        for field, value in AUTHOR.items()
    }
    if token := os.environ.get("GITHUB_TOKEN"):
        # Through the environment, so that no command line or message shows it.
        login = b64encode(f"x-access-token:{token}".encode()).decode()
        environment |= {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": "http.https://github.com/.extraheader",
            "GIT_CONFIG_VALUE_0": f"Authorization: Basic {login}",
        }
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def main() -> None:
    """Run the command, from the root of the checkout that built the site."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild.notebooks.branch")
    parser.add_argument("site", type=Path, help="the built site, such as _build/html")
    site = parser.parse_args().site
    if not (site / FILE).exists():
        parser.error(f"there is no built site in {site}")
    if not (repository := os.environ.get("GITHUB_REPOSITORY")):
        parser.error("set GITHUB_REPOSITORY to the owner/name that the site was built for")
    try:
        print(publish(site, Path(), f"https://github.com/{repository}"))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Nothing was pushed: {' '.join(error.cmd[:2])} failed. The cause is above.")


if __name__ == "__main__":
    main()

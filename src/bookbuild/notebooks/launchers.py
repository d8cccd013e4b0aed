"""The addresses that open a notebook in Binder, in Colab and on a class's JupyterHub."""

import re
from urllib.parse import quote, urlencode, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from bookbuild.citations.edition import folder_of

BRANCH = "notebooks"


def branch_of(release: str) -> str:
    """Return the branch that has the notebooks of a release, or of the current text."""
    return f"{BRANCH}-{folder_of(release)}" if release else BRANCH


def launchers(config: Config, path: str) -> dict[str, str | None]:
    """Return each launcher's address for a path from the site's root. There may be no hub."""
    repository = urlsplit(config.book_repository).path.strip("/")
    branch = branch_of(config.book_edition.release)
    opened = urlencode({"urlpath": f"lab/tree/{path}"}, quote_via=quote)
    return {
        "binder": f"https://mybinder.org/v2/gh/{repository}/{branch}?{opened}",
        "colab": f"https://colab.research.google.com/github/{repository}/blob/{branch}/{quote(path)}",
        "hub": _hub(config, branch, path) if config.book_hub else None,
    }


def _hub(config: Config, branch: str, path: str) -> str:
    # nbgitpuller cannot keep two branches in one folder.
    folder = config.book_repository.rpartition("/")[2] + branch.removeprefix(BRANCH)
    query = {
        "repo": config.book_repository,
        "branch": branch,
        "targetPath": folder,
        "urlpath": f"lab/tree/{folder}/{path}",
    }
    return f"{config.book_hub}/hub/user-redirect/git-pull?{urlencode(query, quote_via=quote)}"


def read_hub(_app: Sphinx, config: Config) -> None:
    """Set `book_hub` from Jupyter Book's own setting, before the theme clears its options."""
    hub = config.html_theme_options.get("launch_buttons", {}).get("jupyterhub_url") or ""
    if hub and not re.fullmatch(r"https?://[^\s?#<>/][^\s?#<>]*", hub):
        raise ConfigError(f"jupyterhub_url is {hub!r}; it must read like https://hub.example.edu")
    # An address that is copied from a hub's own pages goes on past its root.
    config.book_hub = re.sub(r"(?<!/)/(hub|user)/.*", "", f"{hub}/").rstrip("/")

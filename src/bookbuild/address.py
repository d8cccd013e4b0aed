"""Where the book lives: its repository, its site, and the branch or release being built.

The repository is `repository.url` in `_config.yml`. The environment can say otherwise:

- `GITHUB_REPOSITORY`, as `owner/name`, replaces the repository, so that a fork needs no edit;
- `BOOK_SITE` replaces the site's address with the one that GitHub Pages reports;
- `BOOK_RELEASE` is the tag of the release being built.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

OWNER_AND_NAME = r"([\w-]+)/([\w.-]+?)(?:\.git)?/?"
FOLDERS = {"result": "r", "equation": "eq"}


@dataclass(frozen=True)
class Address:
    """A repository with no final slash, a site with one, and a branch or tag."""

    repository: str
    site: str
    ref: str


def permanent(kind: str, name: str) -> str:
    """Return the permanent address of a "result" or an "equation", below an edition's root."""
    return f"{FOLDERS[kind]}/{name}/"


def requirement(config: Config, extra: str) -> str:
    """Return what pip needs to install this very text's package, with one of its extras."""
    return f"models-loss-estimation[{extra}] @ git+{config.book_repository}@{config.book_ref}"


class InstallCommand(SphinxDirective):
    """`{install-command}` shows the command that installs the package, right in any fork."""

    def run(self) -> list[nodes.Node]:
        command = f'pip install "{requirement(self.config, "plot")}"'
        return [nodes.literal_block(command, command, language="text", classes=["wrapped"])]


def error_report(config: Config, subject: str, link: str) -> str:
    """Return the address of a form for reporting an error in the `subject` found at `link`."""
    body = f"Where: {link} ({config.book_edition})\n\nWhat is wrong:\n"
    query = urlencode({"title": f"Error in {subject}", "body": body})
    return f"{config.book_repository}/issues/new?{query}"


def locate(url: str, branch: str, environ: Mapping[str, str] = os.environ) -> Address:
    """Return the address of a book whose settings give `url` and `branch`."""
    if override := environ.get("GITHUB_REPOSITORY"):
        match = re.fullmatch(OWNER_AND_NAME, override, re.ASCII)
        problem = f"GITHUB_REPOSITORY is {override!r}; it must read owner/name"
    else:
        match = re.fullmatch(rf"(?i:https://github\.com)/{OWNER_AND_NAME}", url, re.ASCII)
        problem = f"repository.url is {url!r}; it must read https://github.com/owner/name"
    if not match:
        raise ConfigError(problem)
    owner, name = match.groups()
    reported = environ.get("BOOK_SITE")
    return Address(
        repository=f"https://github.com/{owner}/{name}",
        site=_checked_site(reported) if reported else _pages_site(owner, name),
        ref=environ.get("BOOK_RELEASE") or branch,
    )


def _pages_site(owner: str, name: str) -> str:
    # Host names ignore case, but the path keeps that of the repository's name.
    host = f"{owner}.github.io".lower()
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def _checked_site(site: str) -> str:
    parts = urlsplit(site)
    if parts.scheme not in ("http", "https") or not parts.netloc or re.search(r"[\s?#{}\\]", site):
        raise ConfigError(f"BOOK_SITE is {site!r}; it must read like https://example.org/book/")
    return site.rstrip("/") + "/"


def _configure(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    address = locate(options.get("repository_url", ""), options.get("repository_branch", "main"))
    config.book_repository = options["repository_url"] = address.repository
    config.book_ref = options["repository_branch"] = address.ref
    config.book_site = address.site


def setup(app: Sphinx) -> ExtensionMetadata:
    """Set `book_repository`, `book_site` and `book_ref`, ahead of other parts' `config-inited`."""
    for name in ("book_repository", "book_site", "book_ref"):
        app.add_config_value(name, "", "html", str)
    app.add_directive("install-command", InstallCommand)
    app.connect("config-inited", _configure, priority=100)
    return {"parallel_read_safe": True}

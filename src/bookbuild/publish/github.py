"""A repository's releases and their archives, through GitHub's REST API."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import requests

from . import PublishError
from .web import ask

ARCHIVE = "site.zip"


@dataclass(frozen=True)
class Release:
    """A published release, with GitHub's record of its archive if it has one."""

    tag: str
    upload_url: str
    archive: dict[str, Any] | None


class GitHub:
    """The repository that `GITHUB_REPOSITORY` names. A public one can be read with no token."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        if not (repository := environ.get("GITHUB_REPOSITORY")):
            raise PublishError("set GITHUB_REPOSITORY to owner/name, to say whose releases to use")
        api = environ.get("GITHUB_API_URL", "https://api.github.com")
        self.url = f"{api}/repos/{repository}"
        self.session = requests.Session()
        if token := environ.get("GITHUB_TOKEN"):
            self.session.headers["Authorization"] = f"Bearer {token}"

    def releases(self) -> Iterator[Release]:
        """Yield every release but the drafts. Pre-releases are public, and may have been cited."""
        url: str | None = f"{self.url}/releases?per_page=100"
        while url:
            response = self._request("GET", url)
            for release in response.json():
                if not release["draft"]:
                    archive = next((a for a in release["assets"] if a["name"] == ARCHIVE), None)
                    yield Release(release["tag_name"], release["upload_url"], archive)
            url = response.links.get("next", {}).get("url")

    def head(self, branch: str) -> str:
        """Return the newest commit of a branch."""
        response = self._request("GET", f"{self.url}/git/ref/heads/{quote(branch)}")
        return str(response.json()["object"]["sha"])

    def download(self, release: Release) -> bytes:
        """Return a release's archive, checked against the digest that GitHub took on upload."""
        archive = release.archive
        if not archive or archive["state"] != "uploaded":
            raise PublishError(
                f"it has no complete {ARCHIVE}. If its Release workflow is still running, that "
                "will deploy the site when it ends. If that failed, run it again or "
                "delete the release"
            )
        headers = {"Accept": "application/octet-stream"}
        data = self._request("GET", archive["url"], headers=headers).content
        if archive.get("digest") not in (None, f"sha256:{hashlib.sha256(data).hexdigest()}"):
            raise PublishError(f"its {ARCHIVE} is not the file that was uploaded")
        return data

    def attach(self, release: Release, data: bytes) -> None:
        """Upload a release's archive. GitHub refuses a second file of the same name."""
        url = release.upload_url.partition("{")[0]
        headers = {"Content-Type": "application/zip"}
        self._request("POST", url, params={"name": ARCHIVE}, headers=headers, data=data)

    def _request(self, method: str, url: str, **options: Any) -> requests.Response:
        response = ask(self.session, method, url, **options)
        if not response.ok:
            raise PublishError(f"GitHub answered {response.status_code} to {url}: {response.text}")
        return response

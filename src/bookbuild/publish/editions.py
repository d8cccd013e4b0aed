"""The two steps of publishing: freezing an edition, and assembling the site with all of them."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from bookbuild.citations.edition import folder_of
from bookbuild.citations.manifest import Manifest, write_edition_list

from . import PublishError
from .archive import pack, unpack
from .github import ARCHIVE, TIMEOUT, GitHub, Release

SERVED = "v/editions.json"


def freeze(site: Path, github: GitHub) -> str:
    """Attach a site that was built as an edition to its release, unless one is attached."""
    tag = Manifest.read(site).release
    if not tag:
        raise PublishError("this site is no edition; build it with BOOK_RELEASE set to the tag")
    releases = {release.tag: release for release in github.releases()}
    if not (release := releases.pop(tag, None)):
        raise PublishError(f"there is no published release with the tag {tag}")
    if release.archive:
        if release.archive["state"] != "uploaded":
            raise PublishError(f"an upload to {tag} broke off; delete its {ARCHIVE} and try again")
        return f"Edition {tag} is already frozen, and was left as it is."
    for other in releases.values():
        if other.archive and folder_of(other.tag) == folder_of(tag):
            raise PublishError(f"{tag} would take the address of {other.tag}; use another tag")
    github.attach(release, pack(site))
    return f"Edition {tag} is frozen."


def assemble(site: Path, github: GitHub) -> str:
    """Put every edition under `v/` in the current site, or raise and leave the site untouched."""
    current = Manifest.read(site)
    if current.release:
        raise PublishError(f"this site is edition {current.release}, not the current text")
    editions: dict[str, Manifest] = {}
    with TemporaryDirectory() as scratch:
        staged = Path(scratch, "v")
        staged.mkdir()
        for release in github.releases():
            if release.tag not in current.withdrawn:
                edition = _fetch(github, release, staged)
                _check_way_forward(edition, site)
                editions[folder_of(edition.release)] = edition
        tags = sorted(edition.release for edition in editions.values())
        for tag in _served_now(current.site):
            if tag not in (*tags, *current.withdrawn):
                raise PublishError(_cannot_serve(tag, "it is on the live site but has no release"))
        shutil.copytree(staged, site / "v", dirs_exist_ok=True)
    write_edition_list(site, current.title, editions)
    (site / SERVED).write_text(json.dumps(tags), encoding="utf-8")
    return f"The site holds the current text and these editions: {', '.join(tags) or 'none'}."


def _fetch(github: GitHub, release: Release, staged: Path) -> Manifest:
    incoming = staged.parent / "incoming"
    try:
        edition = unpack(github.download(release), incoming)
    except (PublishError, requests.RequestException) as error:
        raise PublishError(_cannot_serve(release.tag, error)) from None
    # An edition keeps the address in its citations, even if its release is given another tag.
    folder = staged / folder_of(edition.release)
    if folder.exists():
        raise PublishError(f"two releases hold an edition for v/{folder.name}/")
    incoming.rename(folder)
    return edition


def _check_way_forward(edition: Manifest, site: Path) -> None:
    """Catch a line deleted from the register, which the build itself cannot know of."""
    if lost := edition.missing_from(site):
        raise PublishError(
            f"edition {edition.release} leads to {', '.join(lost)}, which the current text lacks; "
            "list each in register.txt as moved or withdrawn"
        )


def _served_now(address: str) -> list[str]:
    """Ask the live site for its editions: it alone remembers a release that was deleted."""
    response = requests.get(address + SERVED, timeout=TIMEOUT)
    if response.status_code == requests.codes.not_found:
        return []
    try:
        response.raise_for_status()
        return list(response.json())
    except requests.RequestException as error:
        raise PublishError(f"cannot read the live site's {response.url}: {error}") from None


def _cannot_serve(tag: str, cause: object) -> str:
    return (
        f"edition {tag} cannot be served: {cause}. "
        f"To do without it for good, add 'edition {tag} withdrawn: REASON' to register.txt"
    )

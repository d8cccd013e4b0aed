"""The two steps of publishing: freezing an edition, and assembling the site with all of them."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from packaging.version import InvalidVersion, Version

from bookbuild.citations.edition import folder_of
from bookbuild.citations.manifest import Manifest
from bookbuild.citations.markup import fill_slots, render

from . import PublishError, UnavailableError
from .archive import pack, unpack
from .deploy import SERVED, served_editions
from .github import ARCHIVE, GitHub, Release
from .statements import edition_notes


def freeze(site: Path, github: GitHub) -> str:
    """Attach a site that was built as an edition to its release, unless one is attached."""
    edition = Manifest.read(site)
    if not (tag := edition.release):
        raise PublishError("this site is no edition; build it with BOOK_RELEASE set to the tag")
    releases = {release.tag: release for release in github.releases()}
    if not (release := releases.pop(tag, None)):
        raise PublishError(f"there is no published release with the tag {tag}")
    if release.archive:
        if release.archive["state"] != "uploaded":
            raise PublishError(f"an upload to {tag} broke off; delete its {ARCHIVE} and try again")
        return f"Edition {tag} is already frozen, and was left as it is."
    address = urlsplit(edition.site)
    if address.scheme != "https" and address.hostname != "127.0.0.1":
        raise PublishError(
            f"the site's address is {edition.site}, which every citation of {tag} would keep. "
            "Turn on Enforce HTTPS under Settings → Pages, and run the workflow again"
        )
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
        for tag in served_editions(current.site):
            if tag not in (*tags, *current.withdrawn):
                raise PublishError(_cannot_serve(tag, "it is on the live site but has no release"))
        shutil.copytree(staged, site / "v", dirs_exist_ok=True)
    _point_to(dict(sorted(editions.items(), key=lambda item: _age(item[1]), reverse=True)), site)
    (site / SERVED).write_text(json.dumps(tags), encoding="utf-8")
    return f"The site holds the current text and these editions: {', '.join(tags) or 'none'}."


def _age(edition: Manifest) -> tuple[str, Version, str]:
    """Order by day, and within a day by version, so that v1.0-rc1 comes before v1.0."""
    try:
        return edition.day, Version(edition.release), edition.release
    except InvalidVersion:
        return edition.day, Version("0"), edition.release


def _point_to(editions: dict[str, Manifest], site: Path) -> None:
    """Fill in what the current text says of the editions, given by folder, newest first."""
    slots = edition_notes(site, editions)
    slots["editions"] = render("editions", editions=editions.items())
    for name in (*Manifest.read(site).addresses, "v/index.html"):
        if (page := site / name).exists():
            page.write_text(fill_slots(page.read_text(encoding="utf-8"), slots), encoding="utf-8")


def _fetch(github: GitHub, release: Release, staged: Path) -> Manifest:
    incoming = staged.parent / "incoming"
    try:
        edition = unpack(github.download(release), incoming)
    except UnavailableError:
        raise
    except PublishError as error:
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


def _cannot_serve(tag: str, cause: object) -> str:
    return (
        f"edition {tag} cannot be served: {cause}. "
        f"To do without it for good, add 'edition {tag} withdrawn: REASON' to register.txt"
    )

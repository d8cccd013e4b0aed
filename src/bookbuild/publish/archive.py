"""A built site as a zip file, and back."""

import io
import stat
import zlib
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from bookbuild.citations.manifest import Manifest

from . import PublishError

LARGEST_SITE = 2**30  # bytes: all that GitHub Pages will serve


def pack(site: Path) -> bytes:
    """Return the site as a zip file, without the hidden files, which Pages would not serve."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for path in sorted(site.rglob("*")):
            name = path.relative_to(site)
            if path.is_file() and not any(part.startswith(".") for part in name.parts):
                archive.write(path, name)
    return buffer.getvalue()


def unpack(data: bytes, folder: Path) -> Manifest:
    """Unpack a site into `folder` and return its manifest, or refuse it if it is not sound."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if unsafe := [member.filename for member in archive.infolist() if _is_unsafe(member)]:
                raise PublishError(f"its archive holds {unsafe[0]!r}, which is no file of a site")
            if sum(member.file_size for member in archive.infolist()) > LARGEST_SITE:
                raise PublishError("its archive unpacks to more than the 1 GB that Pages serves")
            archive.extractall(folder)
        manifest = Manifest.read(folder)
    except (BadZipFile, zlib.error, EOFError, OSError, TypeError, ValueError) as error:
        raise PublishError(f"its archive is corrupt: {error}") from None
    if not manifest.release:
        raise PublishError("its archive was not built as an edition")
    if lost := manifest.missing_from(folder):
        raise PublishError(f"its archive lacks {', '.join(lost)}")
    return manifest


def _is_unsafe(member: ZipInfo) -> bool:
    # A Windows path knows both kinds of slash, and drive letters.
    path = PureWindowsPath(member.filename)
    return bool(path.anchor) or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16)

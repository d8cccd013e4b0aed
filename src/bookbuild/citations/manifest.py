"""What a built site says of itself, in edition.json, for the steps that publish it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

FILE = "edition.json"


@dataclass(frozen=True)
class Manifest:
    """A built site. Old editions' files are read for good, so the fields must not change.

    `release` is a tag, or empty. `addresses` are the files behind the register's entries, and
    `withdrawn` the tags of the releases that are not to be served.
    """

    title: str
    site: str
    release: str
    day: str
    addresses: list[str]
    withdrawn: list[str]

    @classmethod
    def read(cls, site: Path) -> "Manifest":
        """Read the manifest of the site in this folder."""
        return cls(**json.loads((site / FILE).read_bytes()))

    def missing_from(self, site: Path) -> list[str]:
        """Return the addresses that the site in this folder lacks."""
        return [address for address in self.addresses if not (site / address).is_file()]

    def write(self, site: Path) -> None:
        """Write the manifest into the site in this folder."""
        (site / FILE).write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")

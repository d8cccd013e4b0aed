"""The lock files install anywhere."""

import json
import re
import tomllib

import pytest
from support import ROOT


@pytest.mark.parametrize("lock", ["uv.lock", "package-lock.json"])
def test_a_lock_names_no_private_place(lock):
    """A mirror shows as a port, a login, a bare or numeric host, or a file on one machine."""
    places = set(re.findall(r'"(\w+://[^/"]*)', (ROOT / lock).read_text(encoding="utf-8")))
    assert [
        place for place in places if not re.fullmatch(r"https://[a-z.]+\.(org|com)", place)
    ] == []


def test_every_locked_download_has_a_checksum():
    python = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheels = [wheel for package in python for wheel in package.get("wheels", [])]
    assert wheels
    assert all(wheel["hash"] for wheel in wheels)
    node = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert all(package["integrity"] for name, package in node.items() if name)

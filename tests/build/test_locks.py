"""The lock files install anywhere."""

import json
import re

from support import ROOT


def test_the_python_lock_names_only_the_public_index():
    hosts = set(re.findall(r"https?://([^/\"]+)", (ROOT / "uv.lock").read_text(encoding="utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}


def test_the_npm_lock_has_a_checksum_and_no_private_host_for_each_package():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    public = "https://registry.npmjs.org/"
    for name in packages.keys() - {""}:
        assert packages[name]["integrity"]
        assert packages[name].get("resolved", public).startswith(public)

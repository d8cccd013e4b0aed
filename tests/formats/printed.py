"""Read a PDF, with Poppler."""

import os
import re
import shutil
import subprocess

import pytest

# US Letter, less the margin, in points. Punctuation may hang a little way out.
RIGHT_EDGE = (8.5 - 1.35) * 72 + 4


def unavailable(reason):
    """Skip the test, or under CI fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        unavailable(f"{missing[0]} is not installed. See docs/formats.md")


def _extract(pdf, option):
    require("pdftotext")
    command = ["pdftotext", option, str(pdf), "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def text_of(pdf):
    """The text in reading order, with single spaces for all white space."""
    return " ".join(_extract(pdf, "-layout").split())


def in_the_margin(pdf):
    """Each word that runs into the right margin, with its page."""
    return [
        (number, word)
        for number, page in enumerate(_extract(pdf, "-bbox").split("<page "))
        for edge, word in re.findall(r'xMax="([\d.]+)".*?>(.*?)</word>', page)
        if float(edge) > RIGHT_EDGE
    ]

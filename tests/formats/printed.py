"""Read a PDF, with Poppler."""

import re
import subprocess

from support.tools import require

# US Letter, less the margin, in points. Punctuation may hang a little way out.
RIGHT_EDGE = (8.5 - 1.35) * 72 + 4
BODY = ("-x", "0", "-y", "70", "-W", "612", "-H", "655")


def _extract(pdf, *options):
    require("pdftotext", source="Poppler (poppler-utils)")
    command = ["pdftotext", *options, str(pdf), "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def pages_of(pdf, area=BODY):
    """Each page's text, with single spaces. The usual area leaves out running heads and numbers."""
    return [" ".join(page.split()) for page in _extract(pdf, "-layout", *area).split("\f")[:-1]]


def text_of(pdf):
    """The text of all the pages."""
    return " ".join(filter(None, pages_of(pdf)))


def links_of(pdf):
    """Each link within the PDF: the indexes of the pages that it leads from and to."""
    command = ["pdftohtml", "-xml", "-i", "-stdout", str(pdf)]
    xml = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return {
        (start, int(end) - 1)
        for start, page in enumerate(xml.split("<page ")[1:])
        for end in re.findall(r'<a href="[^"]*\.html#(\d+)">', page)
    }


def in_the_margin(pdf):
    """Each word that runs into the right margin, with its page."""
    return [
        (number, word)
        for number, page in enumerate(_extract(pdf, "-bbox").split("<page "))
        for edge, word in re.findall(r'xMax="([\d.]+)".*?>(.*?)</word>', page)
        if float(edge) > RIGHT_EDGE
    ]

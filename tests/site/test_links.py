"""Every link within the site leads to a file, and to an anchor in it, under any sub-path."""

from functools import cache
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


@cache
def read(file):
    """A page's ids, and the addresses that it refers to."""
    page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
    addresses = [
        tag[attribute]
        for attribute in ("href", "src", "action")
        for tag in page.find_all(attrs={attribute: True})
        if tag.name != "base"  # The 404 page's is the site's root, where that page is.
    ]
    for redirect in page.select("meta[http-equiv=refresh i]"):
        addresses.append(redirect["content"].partition("url=")[2])
    return {tag["id"] for tag in page.find_all(id=True)}, addresses


def is_broken(address, file, site):
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return False
    target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
    if target.is_dir():
        target /= "index.html"
    if not (target.is_relative_to(site) and target.is_file()):
        return True
    return bool(parts.fragment) and unquote(parts.fragment) not in read(target)[0]


def test_no_link_is_broken(site):
    site = site.resolve()
    links = [(file, address) for file in site.rglob("*.html") for address in read(file)[1]]
    assert links
    assert [(file.name, link) for file, link in links if is_broken(link, file, site)] == []


def test_a_chapter_links_to_binder_and_its_notebook(site, chapter_file):
    addresses = read((site / chapter_file).resolve())[1]
    notebook = chapter_file.replace("book/", "../notebooks/").replace(".html", ".ipynb")
    assert notebook in addresses
    assert any(address.startswith("https://mybinder.org/") for address in addresses)

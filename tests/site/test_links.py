"""Every link within the site leads to a file, and to an anchor in it, under any sub-path."""

from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit


class Scan(HTMLParser):
    """Notes a page's ids, and the addresses that it refers to, without building its tree."""

    def __init__(self):
        super().__init__()
        self.ids, self.addresses = set(), []

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.ids.add(given.get("id"))
        if tag != "base":  # The 404 page's is the site's root, where that page is.
            self.addresses += [given[name] for name in ("href", "src", "action") if name in given]
        if given.get("http-equiv") == "refresh":
            self.addresses.append(given["content"].partition("url=")[2])


@cache
def read(file):
    scan = Scan()
    scan.feed(file.read_text(encoding="utf-8"))
    return scan.ids, scan.addresses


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

"""The files that keep every address in the register working, and results.bib."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.address import permanent

from . import register
from .citation import bibliography
from .edition import folder_of
from .manifest import Manifest
from .markup import render
from .register import Key
from .results import catalog


def check_register(app: Sphinx, env: BuildEnvironment) -> None:
    """Hold the book against its register, once every page is read."""
    path = Path(app.srcdir, register.FILE)
    catalog(env).data["gone"] = register.reconcile(path, _places(app))


def _places(app: Sphinx) -> dict[Key, str]:
    """Return the page of everything in the book, and the address of all that it leaves out."""
    left_out = app.config.book_elsewhere.items()
    elsewhere = {(target.kind, name): target.address for name, target in left_out if target.kind}
    return catalog(app.env).places() | elsewhere


def notices(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    """Give the theme the list of editions, and a page for each thing that was withdrawn."""
    gone, edition = catalog(app.env).data["gone"], app.config.book_edition
    if not edition.release:
        yield _notice("v/index.html", "Editions", "edition_list")
    for key in gone:
        kind, name = key
        end = register.follow(key, gone)
        if end in gone and not (kind == "edition" and edition.release):
            yield _notice(
                _file(key),
                f"The {kind} {name} has been withdrawn",
                "withdrawn",
                kind=kind,
                reason=gone[end].reason,
                editions=f"{_way_up(key)}{edition.way_up}v/",
            )


def _notice(
    file: str, title: str, template: str, **values: object
) -> tuple[str, dict[str, str], str]:
    body = render(template, title=title, **values)
    return file.removesuffix(".html"), {"title": title, "body": body}, "page.html"


def write_addresses(app: Sphinx, error: Exception | None) -> None:
    """Write a redirect for each address that leads elsewhere, results.bib and the manifest."""
    if error or app.builder.format != "html":
        return
    site, config = Path(app.outdir), app.config
    places, gone = _places(app), catalog(app.env).data["gone"]

    keys = [key for key in (*places, *gone) if key[0] != "edition"]
    for key in keys:
        end = register.follow(key, gone)
        if end in places and not (key[0] == "page" and key[1] in app.env.found_docs):
            _write_redirect(app, key, end, places[end])

    (site / "results.bib").write_text(bibliography(app.env), encoding="utf-8")
    Manifest(
        title=config.book_work.title,
        site=config.book_site,
        release=config.book_edition.release,
        day=str(config.book_edition.day or ""),
        addresses=[_file(key) for key in keys],
        withdrawn=[tag for kind, tag in gone if kind == "edition"],
    ).write(site)


def _write_redirect(app: Sphinx, key: Key, end: Key, place: str) -> None:
    kind, name = end
    file = quote(f"{place}.html")
    anchor = {"result": f"#{name}", "equation": f"#{nodes.make_id(f'equation-{name}')}"}
    is_elsewhere = name in app.config.book_elsewhere
    html = render(
        "redirect",
        book=app.config.book_work.title,
        kind=kind,
        name=key[1],
        target=place if is_elsewhere else _way_up(key) + file + anchor.get(kind, ""),
        canonical=place if is_elsewhere else app.config.html_baseurl + file,
    )
    path = Path(app.outdir, _file(key))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(html, encoding="utf-8")


def _way_up(key: Key) -> str:
    return "../" * _file(key).count("/")


def _file(key: Key) -> str:
    kind, name = key
    if kind == "edition":
        return f"v/{folder_of(name)}/index.html"
    return f"{name}.html" if kind == "page" else f"{permanent(kind, name)}index.html"

"""The files that keep every address in the register working, and results.bib."""

from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.address import permanent

from . import register
from .citation import bibliography
from .edition import folder_of
from .manifest import Manifest, write_edition_list
from .markup import write_page
from .register import Key
from .results import catalog


def check_register(app: Sphinx, env: BuildEnvironment) -> None:
    """Hold the book against its register, once every page is read."""
    path = Path(app.srcdir, register.FILE)
    catalog(env).data["gone"] = register.reconcile(path, catalog(env).places())


def write_addresses(app: Sphinx, error: Exception | None) -> None:
    """Write a page for each address that is not itself a page of the book."""
    if error or app.builder.format != "html":
        return
    site, config = Path(app.outdir), app.config
    places, gone = catalog(app.env).places(), catalog(app.env).data["gone"]

    withdrawn = [tag for kind, tag in gone if kind == "edition"]
    keys = [key for key in (*places, *gone) if key[0] != "edition"]
    stand_ins = [key for key in keys if key[0] != "page" or key in gone]
    if not config.book_edition.release:
        stand_ins += [("edition", tag) for tag in withdrawn]
        write_edition_list(site, config.book_work.title, {})
    for key in stand_ins:
        _write_stand_in(app, key, places, gone)

    (site / "results.bib").write_text(bibliography(app.env), encoding="utf-8")
    Manifest(
        title=config.book_work.title,
        site=config.book_site,
        release=config.book_edition.release,
        day=str(config.book_edition.day or ""),
        addresses=[_file(key) for key in keys],
        withdrawn=withdrawn,
    ).write(site)


def _write_stand_in(
    app: Sphinx, key: Key, places: dict[Key, str], gone: dict[Key, register.Entry]
) -> None:
    path, root = Path(app.outdir, _file(key)), "../" * _file(key).count("/")
    common = {"book": app.config.book_work.title, "root": root, "kind": key[0], "name": key[1]}
    kind, name = end = register.follow(key, gone)
    if end not in places:
        editions = f"{root}{app.config.book_edition.way_up}v/"
        write_page(path, "withdrawn", reason=gone[end].reason, editions=editions, **common)
        return
    page = quote(f"{places[end]}.html")
    anchor = {"result": f"#{name}", "equation": f"#{nodes.make_id(f'equation-{name}')}"}
    target = root + page + anchor.get(kind, "")
    write_page(path, "redirect", target=target, canonical=app.config.html_baseurl + page, **common)


def _file(key: Key) -> str:
    kind, name = key
    if kind == "edition":
        return f"v/{folder_of(name)}/index.html"
    return f"{name}.html" if kind == "page" else f"{permanent(kind, name)}index.html"

"""How soon a chapter's math can be read, beside the same chapter under stock Jupyter Book."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import yaml
from playwright.sync_api import Browser

from benchmarks.book import STRICT, build, copy_of_the_book
from benchmarks.tables import duration, table
from tests.support.browser import chromium, open_tab, transfers
from tests.support.server import served

# One light in math, one of proofs, one of moving figures, and one of matrices.
CHAPTERS = ["book/tips", "book/mean", "book/huber", "book/geometry"]
REPEATS = 3
SLOWDOWN = 4
BYTES_A_SECOND = 10e6 / 8
NETWORK = {
    "offline": False,
    "latency": 0,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# Jupyter Book's own theme and extensions. It gets the same cell outputs, figures and questions.
STOCK = {
    "extra_extensions": [
        "sphinx_proof",
        "sphinx_exercise",
        "sphinx.ext.autodoc",
        "sphinx.ext.napoleon",
    ],
    "local_extensions": {"stock": str(Path(__file__).parents[1])},
    "config": {"include_patterns": ["book/**"], "mathjax_path": "mathjax/tex-mml-chtml.js"},
}


def build_both(root: Path) -> tuple[Path, Path]:
    """Return the folders of our site and of the stock one."""
    build(root, *STRICT)
    ours = (root / "_build/html").rename(root / "_build/ours")
    config = yaml.safe_load((root / "_config.yml").read_text(encoding="utf-8"))
    (root / "_config.yml").write_text(yaml.safe_dump(config | {"sphinx": STOCK}), encoding="utf-8")
    build(root, "--all")
    shutil.copytree(root / "node_modules/mathjax/es5", root / "_build/html/_static/mathjax")
    return ours, root / "_build/html"


def seconds_to_readable(browser: Browser, address: str) -> float:
    """Load a page on the slowed device, with an empty cache."""
    with open_tab(browser, address) as tab:
        device = tab.page.context.new_cdp_session(tab.page)
        device.send("Network.enable")
        device.send("Network.emulateNetworkConditions", NETWORK)
        device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        tab.page.add_init_script(path=Path(__file__).parents[1] / "readable.js")
        tab.page.goto(address, wait_until="commit")
        return tab.page.wait_for_function("window.readable", timeout=120_000).json_value() / 1e3


def weight(browser: Browser, address: str) -> int:
    """Return the bytes that a page fetches with an empty cache. It must get all it asks for."""
    with open_tab(browser, address) as tab:
        tab.page.goto(address)
        sizes = transfers(tab.page)
        if tab.outside or tab.missing:
            raise RuntimeError(f"{address} did not get {tab.outside + tab.missing}")
        return sum(sizes.values())


def compare(ours: Path, stock: Path, chapters: list[str]) -> Iterator[list[str]]:
    """Yield a row for each chapter. The two sites take turns, so that they share any noise."""
    with served(ours) as own, served(stock) as other, chromium() as browser:
        for chapter in chapters:
            pages = [f"{site}{chapter}.html" for site in (own, other)]
            weights = [weight(browser, page) for page in pages]  # the server now has them gzipped
            turns = [[seconds_to_readable(browser, page) for page in pages] for _ in range(REPEATS)]
            own_time, stock_time = map(median, zip(*turns, strict=True))
            yield [
                chapter.removeprefix("book/"),
                duration(own_time),
                duration(stock_time),
                f"**{stock_time / own_time:.1f}×**",
                *(f"{size / 1e3:,.0f} KB" for size in weights),
            ]


def run() -> Iterator[str]:
    with copy_of_the_book() as root:
        yield table(
            "A chapter's page",
            ["Chapter", "Math readable", "Stock", "Ratio", "Transferred", "Stock"],
            compare(*build_both(root), CHAPTERS),
            "The time until every formula on the page is typeset, in its fonts, and painted: the "
            f"median of {REPEATS} loads in Chromium with an empty cache, the CPU slowed "
            f"{SLOWDOWN}×, 10 Mbit/s and gzip. Stock is the same chapter, with the same figures "
            "and questions, in Jupyter Book's own theme with MathJax 3 served from the site.",
        )

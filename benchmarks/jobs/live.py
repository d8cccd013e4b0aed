"""How long a reader waits for Python in the page."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator

from benchmarks.book import STRICT, build, copy_of_the_book
from benchmarks.tables import duration, table
from tests.support.browser import chromium, open_tab
from tests.support.server import served
from tests.support.toc import CHAPTERS

# From the press until the button is ready again and the result is painted, by the page's clock.
PRESS = """(button) => new Promise((resolve) => {
    const start = performance.now();
    const finish = () => requestAnimationFrame(() => resolve((performance.now() - start) / 1e3));
    new MutationObserver(() => button.ariaDisabled === "false" && finish())
        .observe(button, { attributeFilter: ["aria-disabled"] });
    button.click();
})"""


def seconds(block: Locator) -> float:
    """Run a block, which must finish."""
    taken: float = block.locator(".live-run").evaluate(PRESS)
    status = block.locator("[role=status]").text_content() or ""
    if not status.startswith("Finished"):
        raise RuntimeError(status)
    return taken


def run() -> Iterator[str]:
    with copy_of_the_book() as root:
        build(root, *STRICT)
        site = root / "_build/html"
        size = sum(file.stat().st_size for file in site.glob("_static/python/*"))
        starts: list[float] = []
        cells: list[float] = []
        checks: list[float] = []
        with served(site) as address, chromium() as browser, open_tab(browser, address) as tab:
            for chapter in CHAPTERS:
                tab.page.goto(f"{address}{chapter}.html")
                starts += map(seconds, tab.page.locator(".live").all()[:1])
                cells += map(seconds, tab.page.locator(".cell.live").all())
                for exercise in tab.page.locator(".exercise:has(.coding)").all():
                    solution = exercise.locator("+ .solution pre").first.text_content()
                    stub = exercise.locator(".coding pre").first.text_content()
                    exercise.get_by_role("textbox").fill(f"{stub}\n{solution}")
                    checks.append(seconds(exercise.locator(".coding")))
    rows = {
        "The first run of all": starts[:1],
        "The first run in another chapter": starts[1:],
        "A later run of a live cell": cells,
        "A check of a solution": checks,
    }
    yield table(
        "Python in the page",
        ["Wait", "Runs", "Median", "Slowest"],
        [[name, str(len(t)), duration(median(t)), duration(max(t))] for name, t in rows.items()],
        "From the press to the painted result, in Chromium, over every live cell and coding "
        f"exercise. The first run downloads {size / 1e6:.1f} MB, here from loopback, which at "
        f"10 Mbit/s would add {duration(size * 8 / 10e6)}.",
    )

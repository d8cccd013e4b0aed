"""Search leads to the explanation: for all that the glossary and the register list."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.browser import open_tab
from support.toc import CHAPTERS

GLOSSARY = (ROOT / "book/glossary.md").read_text(encoding="utf-8")
ENTRIES = [
    re.findall(r"^\S.*", entry, re.MULTILINE)
    for entry in GLOSSARY.split("```{glossary}\n")[1].rstrip("`\n").split("\n\n")
]
SYMBOLS = [
    symbol
    for cell in re.findall(r"^\| (\$.*?\$) \|", GLOSSARY, re.MULTILINE)
    for symbol in re.findall(r"\$(.*?)\$", cell)
]
REGISTER = (ROOT / "register.txt").read_text(encoding="utf-8")
RESULTS = re.findall(r"^result (\S+)$", REGISTER, re.MULTILINE)
EQUATIONS = re.findall(r"^equation (\S+)$", REGISTER, re.MULTILINE)


@pytest.fixture(scope="module")
def first_hits(browser, address):
    """``first_hits(queries)`` maps each to the address that the search page would put first."""
    script = """async queries => {
        const { search } = await import("./_static/search/engine.js");
        return queries.map(query => search(query)[0]?.address ?? "nothing");
    }"""
    with open_tab(browser, address) as tab:
        tab.page.goto(address + "search.html")
        yield lambda queries: dict(zip(queries, tab.page.evaluate(script, [*queries]), strict=True))


@pytest.fixture(scope="module")
def target(read):
    """``target("book/mean.html#x")`` gives that element."""
    by_id = {}

    def find(address):
        file, _, anchor = address.partition("#")
        if file not in by_id:
            by_id[file] = {tag["id"]: tag for tag in read(file).select("[id]")}
        return by_id[file].get(anchor)

    return find


def permanent(read, folder, name):
    """Where a permanent link leads."""
    refresh = read(f"{folder}/{name}/index.html").select_one("meta[http-equiv=refresh]")
    return refresh["content"].partition("url=")[2].replace("../", "")


def test_every_term_and_synonym_leads_to_where_the_text_explains_it(first_hits, target):
    assert len(ENTRIES) > 50
    hits = first_hits([name for names in ENTRIES for name in names])
    astray = {}
    for names in ENTRIES:
        address = hits[names[0]]
        place = target(address)
        title = place.select_one(".statement-title")
        said = f"{title.text} {place['id']}" if title else f"{place.text} {place.get('href')}"
        said = said.lower().replace("-", " ").replace("’", "'")
        is_named = any(name.lower().replace("-", " ") in said for name in names)
        if "glossary" in address or not is_named or {hits[name] for name in names} != {address}:
            astray[names[0]] = [hits[name] for name in names]
    assert astray == {}, "mark the term with {term} in the paragraph that explains it"


def test_every_symbol_leads_to_its_first_use(first_hits, target, read):
    hits = first_hits(SYMBOLS)
    assert [symbol for symbol, address in hits.items() if "#symbol-" not in address] == []
    for row in read("book/glossary.html").select(".notation tbody tr"):
        symbols = [annotation.text for annotation in row.td.select("annotation")]
        first_used = row.select("td")[-1].a["href"]
        assert f"book/{first_used}" in [hits[symbol] for symbol in symbols]
        for symbol in symbols:
            formula = target(hits[symbol]).find_next("annotation").text
            assert re.match(r"\\?[a-zA-Z|]+", symbol)[0] in formula


def test_every_result_is_found_by_name_number_and_title(first_hits, target, read):
    expected = {}
    for name in RESULTS:
        expected[name] = address = permanent(read, "r", name)
        heading = target(address).select_one(".statement-title")
        number = heading.select_one(".caption-number").text
        expected[number] = expected[number.lower()] = address
        if not heading.select(".math"):
            expected[re.search(r"\((.*)\)", heading.text)[1]] = address
    assert len(expected) > 100
    assert first_hits(expected) == expected


def test_every_equation_is_found_by_name_and_number(first_hits, target, read):
    expected = {}
    for name in EQUATIONS:
        expected[name] = address = permanent(read, "eq", name)
        expected[f"equation {target(address).select_one('.eqno').contents[0]}"] = address
    assert first_hits(expected) == expected


def test_every_chapter_is_found_by_number(first_hits):
    expected = {f"chapter {count}": f"{page}.html" for count, page in enumerate(CHAPTERS, 1)}
    assert first_hits(expected) == expected


KNOWN = {
    "average-loss.html#about-mean-absolute-error": ["MAE", "mae", "What is the MAE?"],
    "losses.html#absolute-loss": ["L1", "l1 loss", "L₁"],
    "losses.html#symbol-": ["α", "alpha", "L"],
    "losses.html#huber-loss": ["Huber", "hubr loss"],
    "models.html#symbol-": ["θ̂", "theta hat", "ŷ", "y-hat", "ȳ", "θ*", "theta star"],
    "average-loss.html#symbol-": ["R", "R(θ)", "arg min", "argmin"],
    "simple-regression.html#": ["r", "θ₀", "theta_1", "x"],
    "multiple-regression.html#symbol-": ["X"],
    "tips.html#about-outlier": ["outliers"],
    "transformations.html": ["bulge"],
    "mean.html#equation-": ["(5.2)", "eq 5.2"],
    "median.html#median-minimizes-mae": ["Theorem 6.2", "thm 6.2", "6.2"],
    "package.html#estimation.fit_linear": ["fit_linear", "estimation.fit_linear"],
}


def test_a_reader_may_type_it_any_way(first_hits):
    expected = {query: f"book/{place}" for place, queries in KNOWN.items() for query in queries}
    hits = first_hits(expected)
    assert {query: hit for query, hit in hits.items() if not hit.startswith(expected[query])} == {}


def test_a_search_from_the_sidebar_opens_at_the_explanation_and_back_returns(visit, address):
    tab = visit(address + "book/index.html")
    tab.page.get_by_role("searchbox").fill("MAE")
    tab.page.keyboard.press("Enter")
    expect(tab.page).to_have_url(address + "search.html?q=MAE")
    tab.page.locator("ul.search a").first.click()
    expect(tab.page.locator(":target")).to_have_text("mean absolute error")
    expect(tab.page.locator(":target")).to_be_in_viewport()
    tab.page.go_back()
    expect(tab.page.locator("ul.search > li")).to_have_count(20)
    tab.page.get_by_role("button", name="Show more").click()
    expect(tab.page.locator("ul.search > li:nth-child(21) > a")).to_be_focused()
    assert tab.errors == tab.missing == tab.outside == []


def test_excerpts_are_whole_and_true(visit, address):
    page = visit(address + "search.html?q=RMSE").page
    expect(page.locator("ul.search > li").first).to_contain_text("root mean squared error (RMSE)")
    page.goto(address + "search.html?q=slope")
    expect(page.locator("ul.search mark").first).to_contain_text("slope", ignore_case=True)
    assert page.locator("ul.search .katex").count() > 0
    assert page.locator("ul.search .katex-error").count() == 0
    page.locator("ul.search .katex").evaluate_all("all => all.forEach(math => math.remove())")
    assert not re.search(r"\\|[\^_]\{|Launch in|@\w+\{|#", page.locator("ul.search").inner_text())


def test_controls_and_repeated_statements_are_not_searched(site):
    index = json.loads((site / "_static/search/passages.json").read_text(encoding="utf-8"))
    texts = [passage["text"] for passage in index["passages"] if passage["page"] != "book/citing"]
    assert [text for text in texts if re.search("Permanent link|@[a-z]+{", text)] == []
    assert sum("has exactly one minimizer, the mean" in text for text in texts) == 1


@pytest.mark.parametrize("query", ["<b>zzqqxx</b>zzqqxx", "((("])
def test_a_query_stays_text(visit, address, query):
    tab = visit(f"{address}search.html?q={query}")
    expect(tab.page.get_by_role("status")).to_contain_text(f"found for “{query}”.")
    assert tab.errors == []

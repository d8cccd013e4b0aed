"""Every live cell and coding exercise of the book, run in Chromium by one worker."""

import json
from functools import cache

import pytest
from bs4 import BeautifulSoup
from support.browser import open_tab
from support.toc import CHAPTERS, PAGES

START = """async (folder) => {
    window.worker = new Worker(folder + "worker.js", { type: "module", name: folder });
    window.until = (last) => new Promise((resolve, reject) => {
        const heard = [];
        worker.onmessage = ({ data }) => {
            if (data.detail) reject(data.detail);
            else if (data.kind === last) resolve(heard);
            else heard.push(data);
        };
        setTimeout(reject, 60000, "Python did not answer");
    });
    await until("ready");
}"""
RUN = "(request) => { worker.postMessage({ request }); return until('done') }"


@pytest.fixture(scope="module")
def run(site, serve, browser):
    address = serve(site)
    with open_tab(browser, address) as tab:
        tab.page.goto(f"{address}{PAGES[0]}.html")
        tab.page.evaluate(START, f"{address}_static/python/")
        yield lambda block, code: tab.page.evaluate(RUN, data(block) | {"code": code})
        assert tab.outside == []


@pytest.fixture(scope="module")
def read(site):
    return cache(lambda name: BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser"))


def data(block):
    return json.loads(block.find("script", recursive=False).string)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_a_live_example_and_two_coding_exercises(read, name):
    assert [cell for cell in read(name).select(".cell.live") if not cell.find_parent("details")]
    assert len(read(name).select(".coding.live")) >= 2


@pytest.mark.parametrize("name", PAGES)
def test_live_cells_give_the_printed_output(read, run, name):
    for cell in read(name).select(".cell.live"):
        heard = run(cell, cell.pre.text)
        assert [m["text"] for m in heard if m["kind"] == "error"] == [], cell.pre.text
        if "tag_remove-output" not in cell["class"]:
            printed = "".join(pre.text for pre in cell.select(".cell_output pre"))
            said = "".join(message.get("text", "") for message in heard)
            assert said.rstrip() == printed.rstrip(), cell.pre.text
            pictures = [picture["aria-label"] for picture in cell.select(".sketch [role=img]")]
            assert [m["alt"] for m in heard if m["kind"] == "sketch"] == pictures, cell.pre.text


@pytest.mark.parametrize("name", CHAPTERS)
def test_solutions_pass_and_stubs_do_not(read, run, name):
    for block in read(name).select(".coding.live"):
        label = block.find_parent(class_="exercise")["id"]
        solution = read(name).find(id=f"{label}-solution").pre.text
        assert "`...`" in run(block, block.pre.text)[-1]["message"], label
        heard = run(block, f"{block.pre.text}\n{solution}")
        assert heard[-1]["passed"], (label, heard)

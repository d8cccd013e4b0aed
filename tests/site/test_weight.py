"""What a reader with an empty cache must fetch to read a chapter."""

from support.browser import transfers

BUDGET = 390_000  # bytes over the wire, gzipped


def test_a_chapter_is_within_the_budget(visit, address, chapter_file):
    tab = visit(address + chapter_file)
    sizes = transfers(tab.page)
    assert all(sizes.values()), "a transfer was not measured"
    assert sum(sizes.values()) <= BUDGET, sizes

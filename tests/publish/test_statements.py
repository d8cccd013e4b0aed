"""A frozen page is never rebuilt, so its statements must stay readable in their first markup."""

from bookbuild.citations.manifest import Manifest
from bookbuild.publish.statements import edition_notes

FIRST_MARKUP = """\
<div class="theorem statement" id="same">
<p class="statement-title"><span class="caption-number">Theorem 1.1</span> (A title)</p>
<p>Let <span class="math"><span class="katex"><span class="katex-mathml"><math><semantics>
<mi>y</mi><annotation encoding="application/x-tex">y</annotation></semantics></math></span>
<span class="katex-html">y</span></span></span> be real.</p>
<div class="cite"><details><summary>Cite</summary></details></div></div>
"""


def test_a_statement_is_matched_with_one_in_the_first_markup(tiny_book):
    theorem = ":::{prf:theorem} Another title\n:label: same\nLet $y$ be real.\n:::\n"
    site = tiny_book({"page": f"# Page\n\n{theorem}"}).build().html
    (frozen := site / "v/v1").mkdir()
    edition = Manifest("Book", "https://example.org/", "v1", "2027-01-02", ["page.html"], [])
    edition.write(frozen)

    (frozen / "page.html").write_text(FIRST_MARKUP)
    assert 'href="../v/v1/r/same/"' in edition_notes(site, {"v1": edition})["edition of same"]
    (frozen / "page.html").write_text(FIRST_MARKUP.replace("be real", "be positive"))
    assert edition_notes(site, {"v1": edition}) == {}

"""What the worker's Python does with a reader's code. It runs here as it does there."""

import json
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from bookkit import chosen_csv, draw
from bookkit.live import files, running, sketch


def run(code, **request):
    sent = []
    running.run(json.dumps({"code": code, **request}), lambda text: sent.append(json.loads(text)))
    return sent


def printed(code, **request):
    return "".join(message["text"] for message in run(code, **request))


def test_the_last_value_is_shown_as_in_a_notebook():
    assert printed("print(1)\n2\n'three'") == "1\n'three'\n"


def test_earlier_code_runs_silently_and_only_if_it_is_needed():
    chapter = {"statements": {0: "a = print('no') or 2", 1: "b = 1 / 0"}}
    assert printed("a", needs={"a": [0], "b": [1]}, **chapter) == "2\n"


def test_a_traceback_has_only_the_readers_lines():
    text = printed("from estimation import fit_constant\n\nfit_constant([])")
    assert [line for line in text.splitlines() if "File" in line] == [
        '  File "<your code>", line 3, in <module>'
    ]


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("input()", "cannot ask"),
        ("raise SystemExit(2)", "SystemExit: 2"),
        ("import absent", "notebook"),
        ("a = 1\nif a", "line 2"),
        ("raise ValueError('x' * 10**6)", "…"),
    ],
)
def test_an_error_is_reported(code, told):
    (message,) = run(code)
    assert message["kind"] == "error"
    assert told in message["text"]


def test_a_flood_is_cut():
    *text, note = run("for _ in range(10**5): print('abc')")
    assert sum(len(message["text"]) for message in text) == running.MOST_CHARACTERS
    assert note["kind"] == "note"


def test_a_run_leaves_nothing_for_the_next():
    probe = """
import numpy as np, estimation, os
y = estimation.datasets.tips(as_frame=False)["tip"]
print(np.mean(y), np.ones(1) / 3, len(y), estimation.Squared()(1, 3), os.listdir())
print(hasattr(np, "mine"), "mine" in globals())
"""
    before = printed(probe)
    spoiled = run(f"""{probe}
import builtins
mine = np.mine = 1
y[:] = 0
open("left", "w").close()
np.set_printoptions(precision=1)
np.mean = estimation.Squared.__call__ = builtins.len = None
""")
    assert "error" not in {message["kind"] for message in spoiled}
    assert printed(probe) == before


@pytest.fixture
def drawn(monkeypatch):
    shown = []
    monkeypatch.setattr(sketch, "show", shown.append)
    return shown


def test_a_script_prints_what_would_be_drawn(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "IPython", raising=False)
    draw(points=(1, 2))
    assert capsys.readouterr().out == "A plot of y against x. A point at (1, 2).\n"


def test_a_point_is_drawn_where_the_axes_say(drawn):
    draw(curve=([0, 100], [-5, 5]), points={"<b>": (40, 2)})
    picture = ElementTree.fromstring(drawn[0]["stills"][0])
    labels = {element.text: element.attrib for element in picture}
    x, y = picture[-1].get("d")[1:].partition("h")[0].split()
    assert (float(x), float(y)) == (float(labels["40"]["x"]), float(labels["2"]["y"]) - 4)
    assert "<b>" in labels
    assert "lowest at (0, -5) and highest at (100, 5)" in drawn[0]["alt"]


@pytest.mark.parametrize("y", [[1, 1, 1], [0, np.nan, 1e300], [1e9, 1e9 + 20, 1e9], [0, 1e-320, 0]])
def test_awkward_values_are_drawn_inside_the_picture(drawn, y):
    draw(curve=([1, 2, 3], y))
    *_, width, height = map(float, drawn[0]["box"].split())
    corners = drawn[0]["shapes"][-1][1]["d"].replace("L", "M")[1:].split("M")
    places = np.array([corner.split() for corner in corners], dtype=float)
    assert len(places) == np.isfinite(y).sum()
    assert ((places > 0) & (places < [width, height])).all()


@pytest.mark.parametrize(
    ("curve", "told"),
    [
        (None, "needs curve"),
        ([1, 2, 3], "a pair"),
        (([1, 2], [1, 2, 3]), "equally long"),
        (([1], [np.nan]), "no finite point"),
        ((np.arange(10**6), 1), "at most"),
    ],
)
def test_what_cannot_be_drawn_is_refused(curve, told):
    with pytest.raises(ValueError, match=told):
        draw(curve=curve)


def test_a_spreadsheets_csv_is_read(monkeypatch):
    text = '\ufeff,day, tip,\r\n0,"Sun, late",1.5,\r\n1,NA,,\r\n,,,\r\n'
    monkeypatch.setattr(files, "chosen", text.encode())
    table = chosen_csv(otherwise={})
    np.testing.assert_equal(dict(table), {"day": ["Sun, late", None], "tip": [1.5, np.nan]})
    with pytest.raises(KeyError, match="It has: day, tip"):
        table["bill"]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "column names"),
        (b"a;b\n1,5;2", "semicolons"),
        (b"a,a\n1,2", "more than one column"),
        (b"a,b\n1,2\n\n3", "line 4"),
        ("café\n1".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_file_that_is_not_a_table_is_refused(monkeypatch, content, told):
    monkeypatch.setattr(files, "chosen", content)
    with pytest.raises(ValueError, match=told):
        chosen_csv(otherwise={})

"""A small book with one of everything that a chapter can hold."""

from pathlib import Path

import pytest
import yaml

OTHER = """\
(ch-other)=
# Other

:::{prf:definition} Squared loss
:label: squared-loss

The square of the miss. Compare {prf:ref}`mean-minimizes-mse` and {eq}`eq-sample`.
:::
"""
BACK = """\
# Back matter

```{glossary}
summary
  A number that stands for many.
```

```{bibliography}
```
"""
PARTS = [
    {"caption": "I. First", "numbered": 1, "chapters": [{"file": "book/other"}]},
    {"caption": "II. Second", "numbered": 1, "chapters": [{"file": "book/sample"}]},
    {"caption": "Reference", "chapters": [{"file": "book/back"}]},
]


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).with_name("sample.md").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def sample_book(tiny_book, sample):
    """``sample_book()`` writes a new copy of the book."""

    def write():
        book = tiny_book({"other": OTHER, "sample": sample, "back": BACK})
        toc = {"format": "jb-book", "root": "book/index", "parts": PARTS}
        book.write("_toc.yml", yaml.safe_dump(toc))
        return book

    return write

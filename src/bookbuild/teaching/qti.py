"""Questions as a QTI 1.2 package, in the dialect that Canvas imports."""

import hashlib
import io
from collections.abc import Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bookbuild.teaching.bank import Problem
from bookbuild.teaching.markup import Html, fill
from bookkit.marking import Precision


def quiz(title: str, credit: str, problems: Sequence[Problem], html: Html) -> bytes:
    """Return the zip file. The same questions always give the same bytes."""
    # An LMS replaces a quiz that it holds already if the identifier is the same.
    prompts = [title, *(problem.content["prompt"] for problem in problems)]
    ident = "quiz-" + hashlib.sha256(repr(prompts).encode()).hexdigest()[:24]
    values = {"ident": ident, "title": title, "credit": credit, "problems": problems}
    archive = io.BytesIO()
    with ZipFile(archive, "w") as files:
        for name, template in {
            "imsmanifest.xml": "manifest.xml",
            f"{ident}.xml": "quiz.xml",
        }.items():
            text = fill(template, html=html, limits=_limits, **values)
            files.writestr(ZipInfo(name), text, ZIP_DEFLATED)
    return archive.getvalue()


def _limits(content: dict[str, Any]) -> tuple[str, str]:
    """Return the narrowest range that holds every right answer."""
    (answer, _), *_ = content["cases"]
    ranges = Precision(content["digits"], content["tolerance"]).ranges(answer)
    low = min(center - half_width for center, half_width in ranges)
    high = max(center + half_width for center, half_width in ranges)
    return f"{low:.10f}", f"{high:.10f}"

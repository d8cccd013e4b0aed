"""The KaTeX in node_modules: its typesetter, its stylesheet and its fonts."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from sphinx.errors import ExtensionError

from bookbuild.checkout import NODE_MODULES

OLDER_FONT_FORMATS = re.compile(r',url\([^)]*\) format\("(woff|truetype)"\)')


class TeXError(ValueError):
    """KaTeX refused a formula."""


class KaTeX:
    """One Node process, which typesets each distinct formula once."""

    def __init__(self) -> None:
        self.folder = NODE_MODULES / "katex/dist"
        if not self.folder.is_dir():
            raise ExtensionError(f"KaTeX is not installed in {NODE_MODULES}. Run: npm ci")
        self.node = subprocess.Popen(
            ["node", Path(__file__).with_name("typeset.cjs"), self.folder / "katex.js"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.answers: dict[str, dict[str, str]] = {}

    def typeset(self, tex: str, display: bool) -> str:
        """The formula as HTML for the eye, with MathML for screen readers."""
        request = json.dumps({"tex": tex, "displayMode": display})
        if request not in self.answers:
            assert self.node.stdout is not None
            print(request, file=self.node.stdin, flush=True)
            self.answers[request] = json.loads(self.node.stdout.readline())
        answer = self.answers[request]
        if "error" in answer:
            raise TeXError(answer["error"])
        return answer["html"]

    def copy_assets(self, target: Path) -> None:
        """Write katex.css, the WOFF2 fonts and their license into ``target``."""
        older = shutil.ignore_patterns("*.woff", "*.ttf")
        shutil.copytree(self.folder / "fonts", target / "fonts", ignore=older, dirs_exist_ok=True)
        shutil.copy(self.folder.parent / "LICENSE", target)
        css = (self.folder / "katex.min.css").read_text(encoding="utf-8")
        (target / "katex.css").write_text(OLDER_FONT_FORMATS.sub("", css), encoding="utf-8")

    def close(self) -> None:
        """End the process."""
        self.node.communicate()

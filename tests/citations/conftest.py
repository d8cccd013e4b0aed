import subprocess

import pytest
from support.tools import require


@pytest.fixture
def typeset(tmp_path):
    """Compile a document with pdflatex, and bibtex if given a bibliography; return its text."""
    require("pdflatex", "bibtex", "pdftotext", source="texlive-latex-base and poppler-utils")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
        return done.stdout

    def compile_(body, bibliography=None, style="plain", packages=""):
        latex = ("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper")
        if bibliography:
            (tmp_path / "results.bib").write_text(bibliography, encoding="utf-8")
            if style == "biblatex":
                packages += r"\usepackage[backend=bibtex]{biblatex}\addbibresource{results.bib}"
                body += r"\printbibliography"
            else:
                packages += r"\usepackage{natbib}" * (style == "plainnat")
                body += rf"\bibliographystyle{{{style}}}\bibliography{{results}}"
        (tmp_path / "paper.tex").write_text(
            rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}{packages}"
            r"\begin{document}\raggedright"
            f"\n{body}\n\\end{{document}}\n",
            encoding="utf-8",
        )
        run(*latex)
        if bibliography:
            assert "Warning" not in run("bibtex", "paper")
            run(*latex)
            assert "undefined" not in run(*latex)
        return " ".join(run("pdftotext", "paper.pdf", "-").split())

    return compile_

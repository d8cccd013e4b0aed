"""How a notebook or a lab opens: where it is from, and all that a newcomer needs to run it."""

from pathlib import PurePosixPath
from shlex import quote as shell_quote
from urllib.parse import quote

from sphinx.config import Config

from bookbuild.address import requirement
from bookbuild.notebooks.cells import Cell, code_cell, markdown_cell
from bookbuild.notebooks.inline import escape
from bookbuild.notebooks.launchers import launchers

TEXT = """\
{title}

From *{book}*, {edition}. [Read this chapter on the site](<{page}>).
The text is licensed under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/), and the code \
under the [MIT License](<{repository}/blob/{ref}/LICENSE>).

{advice}

There is nothing to set up in {launchers}. Binder may take minutes to start and keeps nothing, so \
download your work. On your own computer, with Python 3.11 or later and git, type this into a \
terminal in the folder that holds this file:

```sh
python3 -m venv book-env
. book-env/bin/activate
pip install "{package}" jupyterlab
jupyter lab {file}
```

On Windows the first two lines are `py -m venv book-env` and `book-env\\Scripts\\activate`. \
Next time, type only the second and the last. The notebook needs no other file."""

INSTALL = """\
# Installs the book's package where it is missing, as in Colab.
import importlib.util, site

if not importlib.util.find_spec("bookkit"):
    get_ipython().run_line_magic("pip", 'install --quiet "{package}"')
    site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()"""

NAMES = {"binder": "Binder", "colab": "Colab", "hub": "your class's JupyterHub"}


def opening(config: Config, title: str, page: str, path: str, advice: str) -> list[Cell]:
    """Return the first cells of the notebook at `path`, whose chapter is at the address `page`."""
    package = requirement(config, "notebooks")
    *others, last = (f"[{NAMES[k]}](<{url}>)" for k, url in launchers(config, path).items() if url)
    text = TEXT.format(
        title=title,
        book=escape(config.html_title),
        edition=escape(str(config.book_edition)),
        page=page,
        repository=config.book_repository,
        ref=quote(config.book_ref),
        advice=advice,
        launchers=f"{', '.join(others)} or {last}",
        package=package,
        file=shell_quote(PurePosixPath(path).name),
    )
    return [markdown_cell(text), code_cell(INSTALL.format(package=package), collapsed=True)]

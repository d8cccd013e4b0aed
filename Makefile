# Every target sets up what it needs from uv.lock and package-lock.json. See docs/building.md.
PYTHON ?= python3
# The folder that receives _build.
OUT ?= .
PORT ?= 8000

HTML := $(OUT)/_build/html
UV := .tools/bin/uv
# "uv run" adds what is missing and removes nothing, so targets leave each other's groups alone.
RUN := $(UV) run --locked --python "$(PYTHON)"

.PHONY: book serve test lint pdf register site edition bench check-binder clean
.PHONY: check-engines homework grades notebook-branch before-deploy after-deploy set-up python have-python have-node
.NOTPARALLEL:

book: set-up
	$(RUN) jupyter-book build . --path-output "$(OUT)" -W -n --keep-going

serve: book
	$(RUN) python -m http.server $(PORT) --bind 127.0.0.1 --directory "$(HTML)"

# The tests check the book as it is written, whatever a fork leaves out.
test check-engines check-binder: export WHOLE_BOOK = 1

test: book
	BOOK_HTML="$(HTML)" $(RUN) --group test pytest -n auto --dist loadfile

lint: python
	$(RUN) --group lint ruff check .
	$(RUN) --group lint ruff format --check .
	$(RUN) --group lint mypy

pdf: set-up
	$(RUN) --group pdf python -m bookbuild.pdf --path-output "$(OUT)"

# Build, and add new results and pages to register.txt.
register:
	BOOK_REGISTER=add $(MAKE) book

# The site as it is published: the PDF, the current text and every past edition.
site: pdf book
	$(RUN) python -m bookbuild.publish site "$(HTML)"

# The archive that is attached to a release. BOOK_RELEASE names the release.
edition: pdf book
	$(RUN) python -m bookbuild.publish freeze "$(HTML)"

# make homework CHAPTERS="mean median" SEED="a phrase that you keep". See docs/teaching.md.
homework: book
	$(RUN) python -m bookbuild.teaching homework --build "$(OUT)/_build" --seed "$$SEED" $(CHAPTERS)

# make grades LAB=mean SUBMISSIONS=folder
grades: book
	$(RUN) python -m bookbuild.teaching grades --build "$(OUT)/_build" "$$LAB" "$$SUBMISSIONS"

# Push the built site's notebooks and labs to the branch that Binder, Colab and hubs open.
notebook-branch: python
	$(RUN) python -m bookbuild.notebooks.branch "$(HTML)"

# What the Publish workflow checks on each side of a deploy.
before-deploy: python
	$(RUN) python -m bookbuild.publish newest "$$GITHUB_REF_NAME" "$$GITHUB_SHA"

after-deploy: python
	$(RUN) python -m bookbuild.publish confirm "$$BOOK_SITE" "$$BOOK_EDITIONS"

bench: set-up
	$(RUN) --group test python -m benchmarks $(JOBS)

# A short set of tests in Firefox and WebKit. Linux only: see docs/site.md.
check-engines: book
	$(RUN) --group test env BOOK_HTML="$(HTML)" tests/engines/run

check-binder: book
	BOOK_HTML="$(HTML)" $(RUN) --group test pytest tests/binder --binder

clean:
	rm -rf "$(OUT)/_build"

set-up: have-python have-node python node_modules/.installed

# An environment holds absolute paths, so one that was made in another folder is made again.
python: have-python .tools/.installed
	@[ "$$(cat .tools/.checkout 2>/dev/null)" = "$$(pwd -P)" ] || { \
	  rm -rf .venv && pwd -P > .tools/.checkout; }

have-python:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Python 3.11 or later is needed, and '$(PYTHON)' is missing or older." \
	    "Install it, or name another: make PYTHON=python3.12" >&2; exit 1; }

have-node:
	@node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null || { \
	  echo "Node 18 or later is needed, and 'node' is missing or older." \
	    "Install it from https://nodejs.org" >&2; exit 1; }
	@command -v npm >/dev/null || { echo "Node's npm is needed, and is missing." >&2; exit 1; }

# Each mark is made last, so that an install that was cut short is done again.
.tools/.installed: | have-python
	rm -rf .tools/bin .tools/lib
	"$(PYTHON)" -m venv .tools
	.tools/bin/python -m pip install --quiet uv==0.14.0
	touch $@

node_modules/.installed: package-lock.json | have-node
	rm -f $@
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

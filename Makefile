# Every target sets up what it needs from uv.lock and package-lock.json.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked
OUT ?= .

.PHONY: book serve test lint pdf bench check-binder site clean

book: $(UV) node_modules
	$(RUN) jupyter-book build . --path-output $(OUT) -W -n --keep-going

serve: book
	$(RUN) python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

test: book
	$(RUN) --group test pytest -n auto

lint: $(UV)
	$(RUN) --group lint ruff check .
	$(RUN) --group lint ruff format --check .
	$(RUN) --group lint mypy

pdf: $(UV) node_modules
	$(RUN) python -m bookkit.pdf

# The site as it is published: the PDF, the current text and every past edition.
site: $(UV) node_modules
	$(MAKE) pdf
	$(MAKE) book
	$(RUN) python -m bookkit.publish

bench: $(UV) node_modules
	$(RUN) --group test python -m benchmarks $(JOBS)

check-binder: book
	$(RUN) --group test pytest tests/binder --binder

clean:
	rm -rf _build

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv==0.14.0

node_modules: package-lock.json
	npm ci
	touch $@

# The book's title and authors stand in CITATION.cff.

# Every link is made from this address. GITHUB_REPOSITORY overrides it.
repository:
  url: https://github.com/YOUR-ACCOUNT/YOUR-REPOSITORY
  branch: main

# A class's JupyterHub, with nbgitpuller installed. Each chapter then has a link to it.
launch_buttons:
  jupyterhub_url: ""

bibtex_bibfiles: [book/references.bib]

execute:
  timeout: 300 # seconds for one cell

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false

sphinx:
  config:
    # In place of Jupyter Book's list, which adds its own theme and scripts that no page uses.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_comments # adds nothing, but Jupyter Book always passes its settings
      - sphinx_external_toc
      - sphinxcontrib.bibtex
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_proof
      - sphinx_exercise
      - bookbuild
    # For a shorter book, as in [huber, III]. References to those chapters lead to the full book.
    book_leave_out: []
    hide_solutions: false
    include_patterns: ["book/**"]
    nb_render_markdown_format: myst
    bibtex_reference_style: author_year
    numfig_format: {section: "Chapter %s"}
    # The docstrings describe each argument in words.
    autodoc_typehints: none
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    napoleon_use_param: false
    napoleon_use_rtype: false
    napoleon_use_ivar: true
    # Other libraries' types have no page here to link to. The package's own names must resolve.
    nitpick_ignore_regex: [["py:(class|exc|obj)", '(?!estimation\.).*']]
    html_static_path: [book/_static]

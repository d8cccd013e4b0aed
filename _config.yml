title: Models, Loss and Estimation
only_build_toc_files: true

# The repository's address stands here and nowhere else. GITHUB_REPOSITORY overrides it.
repository:
  url: https://github.com/YOUR-ACCOUNT/YOUR-REPOSITORY
  branch: main

bibtex_bibfiles: [book/references.bib]

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  recursive_update: true
  extra_extensions: [sphinx_proof, sphinx_exercise, sphinxcontrib.katex, bookkit.sphinx]
  config:
    include_patterns: ["book/**"]
    nb_execution_mode: inline
    nb_eval_name_regex: ".+"
    nb_render_markdown_format: myst
    bibtex_reference_style: author_year
    numfig_format: {section: "Chapter %s"}
    katex_prerender: true
    html_static_path: [book/_static]
    html_theme_options:
      navbar_persistent: []

"""Each module here is a job. Its ``run()`` yields things that print as Markdown."""

"""Code that the reader runs. All but `exercises` also runs in the page, which has only numpy."""

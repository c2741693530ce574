"""A page's text as a person reads it: words, then lines, then blocks in order."""

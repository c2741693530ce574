"""Makes the static site from the tool declarations, templates and browser code."""

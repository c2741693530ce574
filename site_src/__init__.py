"""The sources of the site, and the generator that builds it."""

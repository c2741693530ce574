"""Embedded fonts lose the glyphs that nothing shows, and subsets of one font merge."""

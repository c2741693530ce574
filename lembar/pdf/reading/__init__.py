"""What is on a page, as a person reads it: `Reader` gives pages of paragraphs, tables and figures.

Each step works on what the one before it made: `drawing`, `frames`, `letters`, `lines`, `margins`,
`tables`, `figures`, `columns`, `paragraphs` and `roles`. `layout` runs them for one page.
"""

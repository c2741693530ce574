"""What is on a page, as a person reads it: `Reader` gives pages of paragraphs, tables and figures.

`layout` runs the steps for one page, and `model` gives a document's pages to the writers.
docs/reading.md lists the stages and their modules.
"""

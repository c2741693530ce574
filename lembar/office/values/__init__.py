"""The numbers and dates in a table’s text, read in the way that the document writes them."""

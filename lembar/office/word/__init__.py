"""Word files (WordprocessingML) from pages that have been read."""

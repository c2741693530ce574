"""PowerPoint files (PresentationML): a slide for each page, of text boxes, tables and drawings."""

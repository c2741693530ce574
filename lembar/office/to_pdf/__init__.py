"""Word, PowerPoint and Excel files as PDF: a library lays them out, and this draws the pages."""

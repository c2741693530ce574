"""PDF to Word, in three steps.

1. `planning` measures each page by itself, so that pages can be shared among workers.
2. `pagination` lays the pages out as one document: sections, margins, and what runs on.
3. `markup` writes that as WordprocessingML.
"""

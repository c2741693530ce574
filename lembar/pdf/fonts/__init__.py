"""Font dictionaries: the glyph, width and text of each code; programs; names; substitutes."""

"""6.2.11: each font is embedded, has each glyph that is shown, and agrees with it on its width."""

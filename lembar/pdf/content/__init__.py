"""Content streams (ISO 32000, 7.8): their instructions, the graphics state, and what is painted."""

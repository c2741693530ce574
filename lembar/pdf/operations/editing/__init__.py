"""Changing the text and the pictures that a page already has.

`passages` reads what can be edited, `retyping` makes pieces of the new text, `reflow` sets them in
lines, and `rewriting` has each glyph drawn by the instruction that drew it, or its neighbour,
before. So colours, tags and layers stay without being copied.
"""

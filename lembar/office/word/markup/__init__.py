"""Writes a laid-out document as WordprocessingML: ECMA-376 part 1, chapter 17."""

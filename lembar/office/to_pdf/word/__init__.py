"""A Word file as Word itself would print it, in markup that any layout can draw."""

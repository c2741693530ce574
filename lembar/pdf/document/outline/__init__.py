"""Bookmarks as a list that can be edited, and as indented text."""

"""Comparing two documents: a diff of their words, and one of their pixels."""

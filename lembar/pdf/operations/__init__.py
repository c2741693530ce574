"""Whole jobs on a document, each made of the layers below."""

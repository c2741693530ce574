"""PDF's file format: from bytes to objects, and back. Tools use `Document` instead."""

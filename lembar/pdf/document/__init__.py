"""A document's parts: pages, outline, destinations, fields, annotations, tags and metadata."""

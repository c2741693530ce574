"""A file's earlier states, and what each appended update changed: ISO 32000, 7.5.6."""

"""The `lembar` command."""

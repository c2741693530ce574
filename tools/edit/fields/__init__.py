"""Form fields: reading them, giving them values, and drawing those values."""

"""The annotations that a person adds: text, pictures, highlights and ink. ISO 32000, 12.5.6."""

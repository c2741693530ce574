"""What a person places on pages: text, pictures, highlights and strokes."""

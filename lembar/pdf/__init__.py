"""What a PDF is. Nothing here knows a tool, an option or a browser."""

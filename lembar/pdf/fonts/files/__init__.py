"""Reading the font programs that documents embed."""

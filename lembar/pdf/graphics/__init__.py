"""Drawing, setting text, images and rendering."""

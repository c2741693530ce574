"""Takes what lies outside a page's visible area out of the file, and leaves its look as it is."""

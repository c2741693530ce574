"""Each module is the twin of the one of its name in `site_src/app/engine/services`."""

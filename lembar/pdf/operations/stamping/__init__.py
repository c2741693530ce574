"""What watermarks, page numbers, headers and overlays share."""

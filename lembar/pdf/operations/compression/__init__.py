"""The steps of `compress_pdf`."""

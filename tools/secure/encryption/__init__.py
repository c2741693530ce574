"""The parts of `encrypt_pdf`."""

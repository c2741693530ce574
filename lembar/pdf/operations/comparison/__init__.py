"""The parts of `compare_pdf`."""

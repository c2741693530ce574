"""The parts of `ocr_pdf`."""

"""Optical character recognition (OCR), for `ocr_pdf` and the tools that read scans."""

"""Filling in interactive forms (AcroForms): ISO 32000, 12.7."""

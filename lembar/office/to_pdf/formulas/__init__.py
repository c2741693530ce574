"""Results for the formulas that a workbook was saved without."""

"""Tables on their way to a workbook: joined over pages and files, and checked by their sums."""

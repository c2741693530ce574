"""PNG's row filters, in place. Each row starts with its filter's number, which stays."""

from lembar.pdf.graphics.pixels import kernel


def unfilter(rows: bytearray, row_length: int, pixel_length: int) -> None:
    kernel.run("unfilter_rows", rows, len(rows) // row_length, row_length, max(pixel_length, 1))


def refilter(rows: bytearray, row_length: int, pixel_length: int) -> None:
    kernel.run("filter_rows", rows, len(rows) // row_length, row_length, max(pixel_length, 1))

"""A document as one record of labelled values: an invoice's number, date and total, or any."""

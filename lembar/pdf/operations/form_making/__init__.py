"""New form fields: finding where a page has room for them, and making them."""

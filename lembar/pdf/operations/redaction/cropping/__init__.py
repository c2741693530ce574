"""Removes what lies outside a page's crop box, and leaves the page looking as it did."""

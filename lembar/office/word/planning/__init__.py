"""Turns one page of the document model into a `PagePlan`."""

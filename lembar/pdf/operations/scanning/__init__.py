"""Photos of paper as scans, and scans set straight."""

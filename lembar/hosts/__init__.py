"""What differs between a browser's tab and a process of one's own."""

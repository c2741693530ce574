"""Reading content streams: their instructions, the state in which each runs, and what it draws."""

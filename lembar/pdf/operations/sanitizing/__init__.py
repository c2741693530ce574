"""The parts of `sanitize_pdf`. Each removes one kind of thing, and says what it found."""

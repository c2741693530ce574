"""What every layer uses: errors, messages, limits, files, typed values and the host's protocol."""

"""The tools: each is its options, its words, and a short function over the library."""

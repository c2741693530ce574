"""Benchmarks in Chromium. Each module with a `run(bench)` is a section of `make bench`."""

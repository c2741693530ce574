"""The PDF tools: Python that runs in the browser, and natively in tests."""

"""What the page tools share: planning and naming parts, and blank pages."""

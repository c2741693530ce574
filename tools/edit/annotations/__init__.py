"""Annotations: making them, drawing them, and burning them into their pages."""

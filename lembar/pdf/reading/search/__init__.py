"""Finds words on pages. `Search` gives the places where a `Matcher` finds its terms and patterns.

No one order of reading holds every phrase, so each page is searched in several: see `readings`.
"""

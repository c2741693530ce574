"""The parts of `redact_pdf`: finding, removing and verifying. `docs/redaction.md` has the map."""

"""The discourse tagger."""

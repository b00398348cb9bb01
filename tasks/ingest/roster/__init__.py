"""Rosters, and who is meant by what people type."""

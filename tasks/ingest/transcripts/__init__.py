"""Transcripts, as each tool exports them."""

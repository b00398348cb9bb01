"""Corpora, and the scripts that rebuild every shipped model. Not in the wheel."""

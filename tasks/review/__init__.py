"""The rules of editing, signing and disclosure."""

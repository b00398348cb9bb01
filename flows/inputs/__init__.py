"""Reads the inbox and the store into what each task gets."""

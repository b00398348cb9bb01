"""The classifier of counseling sentences."""

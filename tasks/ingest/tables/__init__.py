"""Finds the tables in a grid, and what their columns mean."""

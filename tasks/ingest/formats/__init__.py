"""Bytes into grids of cells, or lines."""

"""Puts the tasks' results into the store and out/."""

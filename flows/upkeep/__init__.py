"""Backing up, restoring and verifying a workspace."""

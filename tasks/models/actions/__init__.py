"""The action-item models."""

"""Screening's models."""

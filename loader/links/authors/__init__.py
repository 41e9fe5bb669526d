"""Finds the names that belong to one person."""

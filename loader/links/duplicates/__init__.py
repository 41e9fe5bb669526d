"""Finds the records that describe one paper, and merges them."""

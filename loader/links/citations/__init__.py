"""Matches references to the library's papers, and groups the others into cited works."""

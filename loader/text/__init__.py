"""Turning prose into clean text, sentences and terms."""

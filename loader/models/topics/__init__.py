"""LDA topics and LSI dimensions, with their words and names."""

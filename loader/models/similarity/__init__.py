"""Scores between papers, each paper's nearest, and the graph that those form."""

"""The vocabulary, TF-IDF weights and each paper's top words."""

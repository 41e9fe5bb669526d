"""The models: arrays in, arrays out. Only `embeddings.py` reads files."""

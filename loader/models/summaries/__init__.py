"""Each paper's key sentences and gist."""

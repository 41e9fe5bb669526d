"""The models: arrays in, arrays out, no I/O."""

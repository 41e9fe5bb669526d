"""Pictures of a library: what stands where and in which colour, and the files that show it."""

"""Time `kg load` against hand-built pipelines, and make corpora of any size to time it on."""

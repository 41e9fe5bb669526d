"""Read sources, build the models and write the graph. `kg.loader.pipeline.load` does all three."""

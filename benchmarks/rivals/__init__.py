"""Pipelines as a competent user would build them by hand. None imports `kg`."""

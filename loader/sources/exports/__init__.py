"""A reader for each format that lists many papers, as databases and reference managers export them."""

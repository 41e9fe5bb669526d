"""A review's decisions: making them, importing them and counting them."""

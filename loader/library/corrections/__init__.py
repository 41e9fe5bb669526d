"""`corrections.toml`, in which the user overrules what kg has read."""

"""The records as read, kept in `records/` so that a library outlives its sources."""

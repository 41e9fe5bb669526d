"""The library's folder: its archive of records, the user's corrections, and the builds derived from both."""

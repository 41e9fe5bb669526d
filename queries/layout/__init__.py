"""Where papers and topics lie on the map."""

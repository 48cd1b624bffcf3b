"""The hall: the public pages, served read-only to the local network."""

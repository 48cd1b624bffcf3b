"""Make one event of several files."""

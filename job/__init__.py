"""Files and settings in, one event out. Every interface starts here."""

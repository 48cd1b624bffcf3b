"""The tournament model and the mathematics. No files, no formats, no printing."""

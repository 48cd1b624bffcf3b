"""Getting started: the choice of a folder, dropped files and pasted names."""

"""One module or package for each format. No format imports another."""

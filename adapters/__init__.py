"""One module or package for each format: bytes to a tournament, results to bytes."""

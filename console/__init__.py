"""The arbiter's pages in a browser."""

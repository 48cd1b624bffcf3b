"""Thin commands over the daemon, the adapters and the core."""

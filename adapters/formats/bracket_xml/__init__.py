"""pairwatch's own bracket XML."""

"""Pairing systems. Each is a function from an event and options to its next round."""

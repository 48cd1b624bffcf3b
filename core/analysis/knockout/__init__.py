"""Simulated knockouts: how the draws compare, and each entrant's odds."""

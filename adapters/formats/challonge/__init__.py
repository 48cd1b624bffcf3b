"""Challonge's API responses, as XML or JSON."""
